package dev.usher.mcp;

import static dev.usher.mcp.ToolService.JACKSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * Serves one client of a revision that begins with {@code initialize}, by restating its requests in
 * the newest revision. The SDK's own server for these revisions cannot cancel a call.
 */
final class HandshakeRevisions {
  /** Newest first. */
  static final List<String> VERSIONS =
      List.of("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05");

  /** The client gives up on the call after a minute, and its user may still open the link later. */
  private static final Duration WAIT_FOR_USER = Duration.ofSeconds(40);

  private final Map<Object, Sinks.One<JsonNode>> questions = new ConcurrentHashMap<>();
  private final ToolService service;
  private final String caller;
  private volatile JsonNode capabilities = JACKSON.createObjectNode();

  HandshakeRevisions(ToolService service, String caller) {
    this.service = service;
    this.caller = caller;
  }

  /** The revision that a request names for itself. Only those without a handshake do. */
  static @Nullable String ownVersion(JSONRPCRequest request) {
    return request.params() instanceof Map<?, ?> params
            && params.get("_meta") instanceof Map<?, ?> meta
            && meta.get(MetaKeys.PROTOCOL_VERSION) instanceof String version
        ? version
        : null;
  }

  Flux<JSONRPCMessage> answer(JSONRPCRequest request) {
    ObjectNode params = object(request.params());
    return switch (request.method()) {
      case "initialize" -> Flux.just(JSONRPCResponse.result(request.id(), initialize(params)));
      case "ping" -> Flux.just(JSONRPCResponse.result(request.id(), Map.of()));
      default -> restate(request, params);
    };
  }

  /** Takes the client's response to a request of ours. An error counts as a refusal. */
  void answered(JSONRPCResponse response) {
    Sinks.One<JsonNode> question = response.id() == null ? null : questions.get(response.id());
    if (question != null) {
      var unused = question.tryEmitValue(object(response.result()));
    }
  }

  private ObjectNode initialize(ObjectNode params) {
    ObjectNode offered = JACKSON.createObjectNode();
    if (params.at("/capabilities/elicitation/url").isObject()) {
      offered.putObject("elicitation").putObject("url");
    }
    capabilities = offered;
    String wanted = params.path("protocolVersion").asText();
    ObjectNode result = JACKSON.createObjectNode();
    result.put("protocolVersion", VERSIONS.contains(wanted) ? wanted : VERSIONS.get(0));
    result.putObject("capabilities").putObject("tools").put("listChanged", false);
    result.putPOJO("serverInfo", ToolService.IDENTITY);
    return result.put("instructions", ToolService.INSTRUCTIONS);
  }

  private Flux<JSONRPCMessage> restate(JSONRPCRequest request, ObjectNode params) {
    ObjectNode meta = object(params.get("_meta"));
    meta.put(MetaKeys.PROTOCOL_VERSION, McpSchema.LATEST_PROTOCOL_VERSION);
    meta.set(MetaKeys.CLIENT_CAPABILITIES, capabilities);
    params.set("_meta", meta);
    return service
        .answer(caller, new JSONRPCRequest(request.method(), request.id(), params))
        .concatMap(
            message -> {
              if (!(message instanceof JSONRPCResponse response) || response.error() != null) {
                return Flux.just(message);
              }
              ObjectNode result = object(response.result());
              if (result.has("inputRequests")) {
                return elicit(request, params, result);
              }
              result.remove(List.of("resultType", "ttlMs", "cacheScope", "_meta"));
              return Flux.just(JSONRPCResponse.result(request.id(), result));
            });
  }

  /** Asks in a request of our own what the newest revision asks in a result, and calls again. */
  private Flux<JSONRPCMessage> elicit(JSONRPCRequest request, ObjectNode params, JsonNode needs) {
    String key = needs.get("inputRequests").fieldNames().next();
    String id = UUID.randomUUID().toString();
    ObjectNode question = object(needs.get("inputRequests").get(key).get("params"));
    question.put("elicitationId", id);
    Sinks.One<JsonNode> answer = Sinks.one();
    questions.put(id, answer);
    Mono<JsonNode> stillShown = Mono.just(JACKSON.createObjectNode().put("action", "accept"));
    return answer
        .asMono()
        .timeout(WAIT_FOR_USER, stillShown)
        .flatMapMany(
            given -> {
              params.putObject("inputResponses").set(key, given);
              return restate(request, params.set("requestState", needs.get("requestState")));
            })
        .startWith(new JSONRPCRequest(McpSchema.METHOD_ELICITATION_CREATE, id, question))
        .doFinally(signal -> questions.remove(id));
  }

  private static ObjectNode object(@Nullable Object value) {
    return JACKSON.valueToTree(value) instanceof ObjectNode object
        ? object
        : JACKSON.createObjectNode();
  }
}
