/**
 * Handoffs in the store, where every process sees them. {@code LeaseRecord} writes one surface's
 * changes, and {@code HandoffTable} reads them. {@code RemoteHandoffs} waits for those of other
 * processes and ends those of the dead, and {@code OutcomeDelivery} hands unclaimed outcomes to the
 * host.
 */
@NullMarked
package dev.usher.handoff.internal.stored;

import org.jspecify.annotations.NullMarked;
