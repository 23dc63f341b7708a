package dev.usher.gateway.internal.relay;

import dev.usher.share.internal.channel.Side;

/**
 * Whose token a call came with.
 *
 * @param confirmed whether the agent has said that the person confirmed the pairing
 */
record Member(String pairing, Side side, boolean confirmed) {}
