/**
 * The inside of a {@code HandoffClient}. {@code HandoffService} has a controller for each surface
 * that it has met, and returns an {@code OwnHandoff} for a handoff of this process or a {@code
 * StoredHandoff} for any other.
 */
@NullMarked
package dev.usher.handoff.internal.service;

import org.jspecify.annotations.NullMarked;
