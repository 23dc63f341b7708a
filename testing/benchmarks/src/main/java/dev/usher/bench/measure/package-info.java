/**
 * How a figure is made. A {@code Race} has contenders take turns at some {@code Work}, each gets a
 * {@code Series} of samples, and the {@code BenchReport} prints their ratios.
 */
@NullMarked
package dev.usher.bench.measure;

import org.jspecify.annotations.NullMarked;
