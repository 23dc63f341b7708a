/**
 * {@code usher mcp}. {@link dev.usher.cli.internal.mcp.ToolOptions} turns flags and variables into
 * a tool set, for {@code usher call} too, and the command serves that on stdio or HTTP.
 */
@NullMarked
package dev.usher.cli.internal.mcp;

import org.jspecify.annotations.NullMarked;
