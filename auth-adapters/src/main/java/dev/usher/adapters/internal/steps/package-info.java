/**
 * Not API. A file's HTTP steps. The {@code StepGraph} sends each {@code RequestSpec}, and the first
 * {@code Rule} whose conditions hold saves values and says what follows. {@code Verification} is
 * the one-request case.
 */
@NullMarked
package dev.usher.adapters.internal.steps;

import org.jspecify.annotations.NullMarked;
