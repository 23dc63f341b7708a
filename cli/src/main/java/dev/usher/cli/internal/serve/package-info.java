/** Not API. {@code usher serve}. */
@NullMarked
package dev.usher.cli.internal.serve;

import org.jspecify.annotations.NullMarked;
