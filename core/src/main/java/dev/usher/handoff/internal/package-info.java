/**
 * Not API. What other modules give to handoffs: a {@code SurfaceControl} for each thing that a
 * person can take over, passed through {@code HandoffAccess}. The packages below this one are
 * layers: {@code service}, {@code roster}, {@code control}, {@code stored}, {@code lease}. {@code
 * admission} and {@code view} are what a gateway sees, and {@code notify} sends links to people.
 */
@NullMarked
package dev.usher.handoff.internal;

import org.jspecify.annotations.NullMarked;
