/** Many sessions at once. Each {@code Crowd} opens them with one tool, from cold. */
@NullMarked
package dev.usher.bench.crowd;

import org.jspecify.annotations.NullMarked;
