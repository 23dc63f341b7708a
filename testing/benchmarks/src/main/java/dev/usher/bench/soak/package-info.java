/**
 * {@code Soak} repeats {@code Cycles} and compares {@code Levels} before and after. {@code
 * FaultSoak} runs bad pages beside {@code QuietSessions}.
 */
@NullMarked
package dev.usher.bench.soak;

import org.jspecify.annotations.NullMarked;
