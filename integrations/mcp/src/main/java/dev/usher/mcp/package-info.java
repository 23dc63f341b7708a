/** Usher's tools as a Model Context Protocol server. */
@NullMarked
package dev.usher.mcp;

import org.jspecify.annotations.NullMarked;
