/** The cases of {@code scripts/bench} that need one class each: opens, calls, tokens and state. */
@NullMarked
package dev.usher.bench.cases;

import org.jspecify.annotations.NullMarked;
