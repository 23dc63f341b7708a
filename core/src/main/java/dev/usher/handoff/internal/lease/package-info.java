/**
 * The values of a handoff. {@code Lease} is the table of who controls a surface, {@code
 * OpenHandoff} a request for a person, and {@code ViewerLink} a link to the surface. {@code Ending}
 * and {@code HandoffOutcome} say how a handoff ended, and {@code HandoffEvents} tells listeners.
 */
@NullMarked
package dev.usher.handoff.internal.lease;

import org.jspecify.annotations.NullMarked;
