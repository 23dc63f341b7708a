/**
 * Asking a person to take over a live session. Start at {@link dev.usher.handoff.HandoffClient}.
 */
@NullMarked
package dev.usher.handoff;

import org.jspecify.annotations.NullMarked;
