/**
 * What is measured: {@code Usher} and {@code Plain} Playwright on an {@code App}, such as the small
 * {@code TokenSite}, and an MCP server as an {@code McpProcess}.
 */
@NullMarked
package dev.usher.bench.subject;

import org.jspecify.annotations.NullMarked;
