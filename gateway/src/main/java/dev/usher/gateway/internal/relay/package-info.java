/** The share relay: it pairs an agent with a browser and queues messages that it cannot read. */
@NullMarked
package dev.usher.gateway.internal.relay;

import org.jspecify.annotations.NullMarked;
