package dev.usher.mcp;

import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse.JSONRPCError;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Why a request over HTTP reaches no tool. Its message never quotes the request. */
final class HttpRefusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  final int status;
  final transient JSONRPCResponse body;

  HttpRefusal(int status, String message) {
    this(status, ErrorCodes.INVALID_REQUEST, null, message);
  }

  /** A bad request, with one of JSON-RPC's codes. */
  HttpRefusal(int code, @Nullable Object requestId, String message) {
    this(HttpStatus.BAD_REQUEST_400, code, requestId, message);
  }

  private HttpRefusal(int status, int code, @Nullable Object requestId, String message) {
    super(message, null, false, false);
    this.status = status;
    body = JSONRPCResponse.error(requestId, new JSONRPCError(code, message));
  }
}
