/** The programs behind {@code scripts/bench} and {@code scripts/soak}. */
@NullMarked
package dev.usher.bench;

import org.jspecify.annotations.NullMarked;
