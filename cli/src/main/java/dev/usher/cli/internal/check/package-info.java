/** Not API. {@code usher check}: tries an adapter and reports each step. */
@NullMarked
package dev.usher.cli.internal.check;

import org.jspecify.annotations.NullMarked;
