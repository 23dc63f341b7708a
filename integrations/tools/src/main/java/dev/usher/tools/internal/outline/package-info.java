/**
 * One idea of a page for every tool. {@code AriaNode} is a masked snapshot, parsed. {@code Outline}
 * flattens it into short {@code OutlineLine}s, from which {@code PageSummary} picks a first view,
 * {@code OutlineDiff} says what changed and {@code TextSearch} finds text. {@code Markdown} renders
 * the same tree for reading.
 *
 * <p>Nothing here touches a browser, so none of it can show what the snapshot masked.
 */
@NullMarked
package dev.usher.tools.internal.outline;

import org.jspecify.annotations.NullMarked;
