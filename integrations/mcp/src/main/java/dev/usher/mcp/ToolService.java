package dev.usher.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.internal.Threads;
import dev.usher.tools.Tool;
import dev.usher.tools.ToolResult;
import dev.usher.tools.UsherTools;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator.ValidationResponse;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.CallToolOutcome;
import io.modelcontextprotocol.modern.McpSchema.CallToolRequest;
import io.modelcontextprotocol.modern.McpSchema.CallToolResult;
import io.modelcontextprotocol.modern.server.HmacRequestStateCodec;
import io.modelcontextprotocol.modern.server.McpAsyncNotifier;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpHeaders;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.feature.McpAsyncTool;
import io.modelcontextprotocol.modern.server.feature.McpAsyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/**
 * A tool set as a server of the newest revision. Each call runs on a thread of its own, which is
 * interrupted when whoever subscribed to its replies cancels.
 */
final class ToolService implements McpAsyncToolRepository {
  static final ObjectMapper JACKSON = new ObjectMapper();
  static final McpJsonMapper JSON = new JacksonMcpJsonMapper(JACKSON);
  static final int MAX_MESSAGE_SIZE = 8 << 20;
  static final McpSchema.Implementation IDENTITY =
      McpSchema.Implementation.builder(
              "usher",
              Objects.requireNonNullElse(
                  ToolService.class.getPackage().getImplementationVersion(), "dev"))
          .build();

  /** The skill's opening section. A common client drops what follows 2,048 characters. */
  static final String INSTRUCTIONS = UsherTools.instructions().split("\n## ", 2)[0].strip();

  private static final SecureRandom RANDOM = new SecureRandom();
  private static final String CALLER = "caller";
  private static final String LINK = "link";
  private static final Duration PROGRESS_EVERY = Duration.ofSeconds(2);
  private static final Duration LONGEST_LINK = Duration.ofMinutes(30);
  private static final int SECONDS_FOR_CALLS_TO_END = 10;

  private final ExecutorService calls = Executors.newCachedThreadPool(Threads.named("mcp-call"));
  private final Scheduler callThreads = Schedulers.fromExecutorService(calls);
  private final Map<String, McpAsyncTool> offered = new LinkedHashMap<>();
  private final UsherTools tools;
  private final McpServer server;

  ToolService(UsherTools tools) {
    this.tools = tools;
    tools.list().forEach(tool -> offered.put(tool.name(), offer(tool)));
    server =
        McpServer.builder()
            .serverInfo(IDENTITY)
            .instructions(INSTRUCTIONS)
            .jsonMapper(JSON)
            .requestStateCodec(
                HmacRequestStateCodec.builder()
                    .key(newKey())
                    .jsonMapper(JSON)
                    .ttl(LONGEST_LINK)
                    .principalExtractor(ToolService::caller)
                    .build())
            .feature(
                ToolsFeature.ofAsync(
                    this,
                    JSON,
                    // The tools check their own arguments, and answer with a coded error.
                    (schema, arguments) -> ValidationResponse.asValid(""),
                    0,
                    McpSchema.CacheScope.PRIVATE))
            .build();
  }

  /** A handoff is served by this process alone. Left to make its own key, the SDK would warn. */
  private static byte[] newKey() {
    byte[] key = new byte[32];
    RANDOM.nextBytes(key);
    return key;
  }

  /** Any notifications about a request, and then its response. */
  Flux<JSONRPCMessage> answer(String caller, JSONRPCRequest request) {
    McpTransportContext from =
        McpTransportContext.create(
            Map.of(CALLER, caller, McpHeaders.TRANSPORT_CONTEXT_KEY, McpHeaders.NOT_MIRRORED));
    return server.handle(from, request).flatMapMany(ToolService::messages);
  }

  /** Stops every call, and parks or closes these callers' sessions. */
  void close(Iterable<String> callers) {
    calls.shutdownNow();
    try {
      // Closing ends the calls that wait on a page. One that was opening a session may yet finish.
      callers.forEach(tools::suspend);
      calls.awaitTermination(SECONDS_FOR_CALLS_TO_END, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      throw Threads.interrupted("ending MCP calls", e);
    } finally {
      callers.forEach(tools::suspend);
    }
  }

  @Override
  public Mono<ToolsPage> list(McpRequestContext request, @Nullable String cursor) {
    return Mono.just(
        ToolsPage.of(offered.values().stream().map(McpAsyncTool::definition).toList()));
  }

  @Override
  public Mono<McpAsyncTool> find(McpRequestContext request, String name) {
    return Mono.justOrEmpty(offered.get(name));
  }

  private McpAsyncTool offer(Tool tool) {
    return McpAsyncTool.of(
        McpSchema.Tool.builder(tool.name(), JSON, tool.inputSchema())
            .description(tool.description())
            .annotations(hints(tool))
            .build(),
        (context, request) ->
            Mono.just(McpAsyncResponse.streaming(client -> run(context, request, client))));
  }

  /** Unless told otherwise, a client takes a tool to be destructive and to reach the open world. */
  private static McpSchema.ToolAnnotations hints(Tool tool) {
    return McpSchema.ToolAnnotations.builder()
        .readOnlyHint(tool.isReadOnly())
        .destructiveHint((tool.isDestructive() || tool.isReadOnly()) ? null : false)
        .openWorldHint(tool.isOpenWorld() ? null : false)
        .build();
  }

  private Mono<CallToolOutcome> run(
      McpRequestContext context, CallToolRequest request, McpAsyncNotifier client) {
    Mono<CallToolOutcome> work =
        Mono.fromCallable(() -> call(context, request)).subscribeOn(callThreads);
    if (context.progressToken() == null) {
      return work;
    }
    Mono<CallToolOutcome> progressWithoutEnd =
        Flux.interval(PROGRESS_EVERY)
            .map(tick -> (tick + 1) * PROGRESS_EVERY.toSeconds())
            .concatMap(
                seconds ->
                    client.progress(
                        seconds.doubleValue(),
                        null,
                        "%s has run for %d s.".formatted(request.name(), seconds)))
            .then(Mono.never());
    return Mono.firstWithSignal(work, progressWithoutEnd);
  }

  private CallToolOutcome call(McpRequestContext context, CallToolRequest request)
      throws IOException {
    String caller = caller(context.transportContext());
    if (request.requestState() != null) {
      return reply(afterElicitation(caller, request));
    }
    ToolResult result =
        tools.call(caller, request.name(), JACKSON.writeValueAsString(request.arguments()));
    if (result.link().isEmpty() || !context.clientCapabilities().supportsElicitationUrl()) {
      return reply(result);
    }
    // The client asks its user, and repeats the call with this state, so the tool runs only once.
    return McpSchema.InputRequiredResult.builder()
        .elicitUrl(
            LINK,
            "The agent needs you to take over its browser. Open this link to see what for.",
            result.link().get().reveal())
        .requestState(result.withoutLink().text())
        .build();
  }

  /** A link that the user would not open is withdrawn. It never falls back to the model. */
  private ToolResult afterElicitation(String caller, CallToolRequest request) throws IOException {
    ObjectNode handoff = (ObjectNode) JACKSON.readTree(request.requestState());
    JsonNode answers = JACKSON.valueToTree(request.inputResponses());
    if (answers.path(LINK).path("action").asText().equals("accept")) {
      handoff.put("message", "The user was shown the link. Wait with handoff_status.");
      return ToolResult.text(handoff.toString());
    }
    ToolResult withdrawn = tools.call(caller, "handoff_cancel", handoff.retain("id").toString());
    if (withdrawn.isError()) {
      return withdrawn;
    }
    handoff.setAll((ObjectNode) JACKSON.readTree(withdrawn.text()));
    if (handoff.path("status").asText().equals("cancelled")) {
      handoff.put(
          "message",
          "The user did not open the link, so the request is withdrawn. Do not ask again.");
    }
    return ToolResult.text(handoff.toString());
  }

  private static CallToolResult reply(ToolResult result) {
    CallToolResult.Builder reply = CallToolResult.builder().isError(result.isError());
    result
        .png()
        .map(Base64.getEncoder()::encodeToString)
        .ifPresent(
            png -> reply.addContent(McpSchema.ImageContent.builder(png, "image/png").build()));
    return reply.addContent(McpSchema.TextContent.builder(result.text()).build()).build();
  }

  private static String caller(McpTransportContext from) {
    return String.valueOf(from.get(CALLER));
  }

  private static Flux<JSONRPCMessage> messages(McpTransportResponse response) {
    if (response instanceof McpTransportResponse.Streaming stream) {
      return stream.messages();
    }
    return Flux.just(
        response instanceof McpTransportResponse.Result result
            ? result.response()
            : ((McpTransportResponse.Error) response).response());
  }
}
