/**
 * Logins that a person makes in their own Chrome and shares with an agent, sealed from end to end.
 * Start at {@link dev.usher.share.ShareClient}.
 */
@NullMarked
package dev.usher.share;

import org.jspecify.annotations.NullMarked;
