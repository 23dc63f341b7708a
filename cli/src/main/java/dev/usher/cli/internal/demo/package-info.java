/** Not API. {@code usher demo}. */
@NullMarked
package dev.usher.cli.internal.demo;

import org.jspecify.annotations.NullMarked;
