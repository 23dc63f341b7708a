/**
 * Usher's tools as a Model Context Protocol server. {@link dev.usher.mcp.UsherMcp} serves one
 * client on stdio, and {@link dev.usher.mcp.McpHttpServer} serves several over Streamable HTTP.
 *
 * <p>Both give each message to an {@code McpConnection}, which tracks a client's open requests. A
 * request of the newest revision goes straight to the {@code ToolService}, which is the SDK's
 * server around a tool set. One of an earlier revision is first put into the newest's terms by
 * {@code HandshakeRevisions}, so that every revision gets the same cancellation, progress and
 * elicitation.
 */
@NullMarked
package dev.usher.mcp;

import org.jspecify.annotations.NullMarked;
