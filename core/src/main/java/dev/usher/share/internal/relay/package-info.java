/**
 * The agent's calls to a relay, which is not trusted: {@code RelayClient}, within a caller's {@code
 * Deadline}.
 */
@NullMarked
package dev.usher.share.internal.relay;

import org.jspecify.annotations.NullMarked;
