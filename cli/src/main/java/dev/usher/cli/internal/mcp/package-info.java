/** Not API. {@code usher mcp}. */
@NullMarked
package dev.usher.cli.internal.mcp;

import org.jspecify.annotations.NullMarked;
