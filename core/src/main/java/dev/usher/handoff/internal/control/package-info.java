/**
 * Carries out a lease in the process that owns the surface. {@code LeaseController} orders the
 * steps. {@code LinkRegistry} knows the surface's links, {@code SurfaceViewers} says who sees what
 * and whose input gets through, and {@code ViewFanOut} passes the picture on.
 */
@NullMarked
package dev.usher.handoff.internal.control;

import org.jspecify.annotations.NullMarked;
