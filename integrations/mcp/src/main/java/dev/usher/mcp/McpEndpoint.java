package dev.usher.mcp;

import static io.modelcontextprotocol.modern.McpHttp.Headers.MCP_METHOD;
import static io.modelcontextprotocol.modern.McpHttp.Headers.MCP_NAME;
import static io.modelcontextprotocol.modern.McpHttp.Headers.MCP_PROTOCOL_VERSION;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** The one route of Streamable HTTP: checks who calls, and finds the connection for a message. */
final class McpEndpoint extends Handler.Abstract {
  static final String PATH = "/mcp";

  private static final String SESSION = "Mcp-Session-Id";
  private static final String BEARER = "Bearer ";
  private static final int MAX_CONNECTIONS = 10_000;

  private record ConnectionKey(String caller, String id) {}

  /** Only the revisions with a handshake have a connection that outlasts one request. */
  private final Cache<ConnectionKey, McpConnection> connections =
      Caffeine.newBuilder()
          .expireAfterAccess(Duration.ofDays(1))
          .maximumSize(MAX_CONNECTIONS)
          .build();

  private final ToolService service;
  private final Map<Secret, String> callers;
  private final Set<Origin> origins;

  McpEndpoint(ToolService service, Map<Secret, String> callers, Set<Origin> origins) {
    this.service = service;
    this.callers = callers;
    this.origins = origins;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws IOException {
    HttpReply reply = new HttpReply(response, callback);
    try {
      admitOrigin(request.getHeaders(), response.getHeaders());
      require(
          PATH.equals(Request.getPathInContext(request)),
          HttpStatus.NOT_FOUND_404,
          "The MCP endpoint is " + PATH + ".");
      switch (request.getMethod()) {
        case "OPTIONS" -> reply.empty(HttpStatus.NO_CONTENT_204);
        case "POST" -> post(caller(request), request, response, reply);
        case "DELETE" -> {
          ConnectionKey key = key(caller(request), request);
          connection(key).cancelAll();
          connections.invalidate(key);
          reply.empty(HttpStatus.NO_CONTENT_204);
        }
        default ->
            throw new HttpRefusal(HttpStatus.METHOD_NOT_ALLOWED_405, "Send messages by POST.");
      }
    } catch (HttpRefusal refusal) {
      // The body may be unread, so the connection cannot carry another request.
      response.getHeaders().put(HttpHeader.CONNECTION, "close");
      reply.refuse(refusal);
    }
    return true;
  }

  /** A page sends its origin, also one that reaches loopback by DNS rebinding. */
  private void admitOrigin(HttpFields request, HttpFields.Mutable response) {
    String origin = request.get(HttpHeader.ORIGIN);
    if (origin != null) {
      require(
          Origin.parse(origin).filter(origins::contains).isPresent(),
          HttpStatus.FORBIDDEN_403,
          "Pages of that origin may not call this server.");
      response
          .put(HttpHeader.ACCESS_CONTROL_ALLOW_ORIGIN, origin)
          .put(HttpHeader.ACCESS_CONTROL_ALLOW_METHODS, "POST, DELETE")
          .put(HttpHeader.ACCESS_CONTROL_ALLOW_HEADERS, "*, Authorization")
          .put(HttpHeader.ACCESS_CONTROL_EXPOSE_HEADERS, SESSION);
    }
  }

  private String caller(Request request) {
    String header = Objects.toString(request.getHeaders().get(HttpHeader.AUTHORIZATION), "");
    boolean bearer = header.regionMatches(true, 0, BEARER, 0, BEARER.length());
    Secret given = Secret.of(bearer ? header.substring(BEARER.length()).strip() : "");
    // Not a look-up by hash: each comparison takes constant time.
    return callers.entrySet().stream()
        .filter(caller -> caller.getKey().equals(given))
        .map(Map.Entry::getValue)
        .findAny()
        .orElseThrow(
            () ->
                new HttpRefusal(
                    HttpStatus.UNAUTHORIZED_401,
                    "Send your token in the header Authorization: Bearer TOKEN."));
  }

  private void post(String caller, Request request, Response response, HttpReply reply)
      throws IOException {
    JSONRPCMessage message = read(request);
    JSONRPCRequest call = message instanceof JSONRPCRequest asked ? asked : null;
    String version = request.getHeaders().get(MCP_PROTOCOL_VERSION);
    boolean handshake = version == null || HandshakeRevisions.VERSIONS.contains(version);
    if (call != null && call.method().equals(McpSchema.METHOD_INITIALIZE)) {
      ConnectionKey key = new ConnectionKey(caller, UUID.randomUUID().toString());
      McpConnection connection = new McpConnection(service, caller);
      connections.put(key, connection);
      response.getHeaders().put(SESSION, key.id());
      reply.send(connection.receive(call), false);
    } else if (call == null) {
      if (handshake) {
        var unused = connection(key(caller, request)).receive(message);
      }
      reply.empty(HttpStatus.ACCEPTED_202);
    } else if (handshake && HandshakeRevisions.ownVersion(call) == null) {
      reply.send(connection(key(caller, request)).receive(call), false);
    } else {
      requireMirrored(request.getHeaders(), call);
      reply.send(service.answer(caller, call), true);
    }
  }

  private static JSONRPCMessage read(Request request) throws IOException {
    String type = Objects.toString(request.getHeaders().get(HttpHeader.CONTENT_TYPE), "");
    require(
        type.matches("(?i)application/json\\s*(;.*)?"),
        HttpStatus.UNSUPPORTED_MEDIA_TYPE_415,
        "Send a message as application/json.");
    byte[] body =
        Content.Source.asInputStream(request).readNBytes(ToolService.MAX_MESSAGE_SIZE + 1);
    require(
        body.length <= ToolService.MAX_MESSAGE_SIZE,
        HttpStatus.PAYLOAD_TOO_LARGE_413,
        "A message is at most 8 MiB.");
    try {
      return JsonRpc.deserializeMessage(ToolService.JSON, new String(body, UTF_8));
    } catch (IOException e) {
      throw new HttpRefusal(ErrorCodes.PARSE_ERROR, null, "The body is not JSON.");
    } catch (JsonRpc.InvalidMessageException e) {
      throw new HttpRefusal(
          ErrorCodes.INVALID_REQUEST, e.id(), "The body is not one JSON-RPC message.");
    }
  }

  /** A proxy may have decided by these headers, so they must say what the body does. */
  private static void requireMirrored(HttpFields headers, JSONRPCRequest call) {
    requireHeader(headers, MCP_PROTOCOL_VERSION, HandshakeRevisions.ownVersion(call), call);
    requireHeader(headers, MCP_METHOD, call.method(), call);
    if (call.method().equals(McpSchema.METHOD_TOOLS_CALL)
        && call.params() instanceof Map<?, ?> params
        && params.get("name") instanceof String tool) {
      requireHeader(headers, MCP_NAME, tool, call);
    }
  }

  private static void requireHeader(
      HttpFields headers, String name, @Nullable String value, JSONRPCRequest call) {
    String given = String.join("\n", headers.getValuesList(name));
    if (value == null || !(given.equals(value) || given.equals(encoded(value)))) {
      throw new HttpRefusal(
          ErrorCodes.HEADER_MISMATCH,
          call.id(),
          "The header " + name + " is missing, or differs from the body.");
    }
  }

  private static String encoded(String value) {
    return "=?base64?" + Base64.getEncoder().encodeToString(value.getBytes(UTF_8)) + "?=";
  }

  private static ConnectionKey key(String caller, Request request) {
    String id = Objects.toString(request.getHeaders().get(SESSION), "");
    require(
        !id.isEmpty(),
        HttpStatus.BAD_REQUEST_400,
        "Call initialize first, and send back the " + SESSION + " that it gives.");
    return new ConnectionKey(caller, id);
  }

  private McpConnection connection(ConnectionKey key) {
    McpConnection connection = connections.getIfPresent(key);
    if (connection == null) {
      throw new HttpRefusal(
          HttpStatus.NOT_FOUND_404, "That MCP session has ended. Call initialize again.");
    }
    return connection;
  }

  private static void require(boolean holds, int status, String message) {
    if (!holds) {
      throw new HttpRefusal(status, message);
    }
  }
}
