package dev.usher.mcp;

import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCNotification;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpStdio;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Sinks;

/** One client's side of the protocol, on any transport: its revision and its open requests. */
final class McpConnection {
  private final Map<Object, Sinks.One<Boolean>> cancellations = new ConcurrentHashMap<>();
  private final ToolService service;
  private final String caller;
  private final HandshakeRevisions earlier;

  McpConnection(ToolService service, String caller) {
    this.service = service;
    this.caller = caller;
    earlier = new HandshakeRevisions(service, caller);
  }

  /** What to send in return: nothing, unless it is a request. A cancelled one gets no response. */
  Flux<JSONRPCMessage> receive(JSONRPCMessage message) {
    if (message instanceof JSONRPCRequest request) {
      return answer(request);
    }
    if (message instanceof JSONRPCResponse response) {
      earlier.answered(response);
    } else if (message instanceof JSONRPCNotification notice
        && notice.method().equals(McpSchema.METHOD_NOTIFICATION_CANCELLED)
        && notice.params() instanceof Map<?, ?> params
        && params.get("requestId") != null) {
      cancel(McpStdio.idKey(params.get("requestId")));
    }
    return Flux.empty();
  }

  void cancelAll() {
    cancellations.keySet().forEach(this::cancel);
  }

  private Flux<JSONRPCMessage> answer(JSONRPCRequest request) {
    Object id = McpStdio.idKey(request.id());
    Sinks.One<Boolean> cancelled = Sinks.one();
    cancellations.put(id, cancelled);
    Flux<JSONRPCMessage> replies =
        HandshakeRevisions.ownVersion(request) == null
            ? earlier.answer(request)
            : service.answer(caller, request);
    return replies
        .takeUntilOther(cancelled.asMono())
        .doFinally(signal -> cancellations.remove(id, cancelled));
  }

  private void cancel(Object id) {
    Sinks.One<Boolean> cancelled = cancellations.get(id);
    if (cancelled != null) {
      var unused = cancelled.tryEmitValue(true);
    }
  }
}
