/** Not API. The lease, links and outcomes, and the wiring to surfaces and the gateway. */
@NullMarked
package dev.usher.handoff.internal;

import org.jspecify.annotations.NullMarked;
