/** The time from a key press to its picture, on a takeover's {@code Screen} and on a raw one. */
@NullMarked
package dev.usher.bench.frame;

import org.jspecify.annotations.NullMarked;
