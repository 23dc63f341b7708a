package dev.usher.mcp;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.internal.Threads;
import dev.usher.tools.Tool;
import dev.usher.tools.ToolResult;
import dev.usher.tools.UsherTools;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpAsyncServer;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.AsyncToolSpecification;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Base64;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Serves a tool set to one MCP client, on the official Java SDK. */
public final class UsherMcp {
  private static final int SECONDS_FOR_CALLS_TO_END = 10;

  private final ObjectMapper jackson = new ObjectMapper();
  private final McpJsonMapper json = new JacksonMcpJsonMapper(jackson);
  private final ExecutorService calls = Executors.newCachedThreadPool(Threads.named("mcp-call"));
  private final String caller = "mcp-" + UUID.randomUUID();
  private final UsherTools tools;

  private UsherMcp(UsherTools tools) {
    this.tools = tools;
  }

  /**
   * Serves on stdin and stdout, as {@link #serve} does. Meanwhile {@code System.out} leads to
   * stderr, so that no stray print can corrupt the protocol.
   */
  public static void serveStdio(UsherTools tools) {
    PrintStream protocol = System.out;
    System.setOut(System.err);
    try {
      serve(tools, System.in, protocol);
    } finally {
      System.setOut(protocol);
    }
  }

  /**
   * Serves until the input ends, gives open requests five seconds to finish, then closes every
   * session that the client opened. Calls run at once, each on its own thread.
   */
  public static void serve(UsherTools tools, InputStream in, OutputStream out) {
    new UsherMcp(tools).run(in, out);
  }

  private void run(InputStream in, OutputStream out) {
    Replies replies = new Replies(out);
    Messages messages = new Messages(in, json, replies);
    McpAsyncServer server =
        McpServer.async(new OneWriterTransport(json, messages, replies))
            .serverInfo(
                "usher",
                Objects.requireNonNullElse(
                    getClass().getPackage().getImplementationVersion(), "dev"))
            .instructions(UsherTools.instructions())
            .jsonMapper(json)
            .capabilities(McpSchema.ServerCapabilities.builder().tools(false).build())
            // The tools check their own arguments, and answer with a coded error.
            .validateToolInputs(false)
            .tools(tools.list().stream().map(this::specification).toList())
            .build();
    try {
      messages.awaitEnd();
      calls.shutdownNow();
      // Closing ends the calls that wait on a page. One that was opening a session may yet finish.
      tools.release(caller);
      calls.awaitTermination(SECONDS_FOR_CALLS_TO_END, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      throw Threads.interrupted("serving MCP", e);
    } finally {
      calls.shutdownNow();
      tools.release(caller);
      server.close();
    }
  }

  private AsyncToolSpecification specification(Tool tool) {
    return new AsyncToolSpecification(
        McpSchema.Tool.builder(tool.name(), json, tool.inputSchema())
            .description(tool.description())
            .annotations(
                McpSchema.ToolAnnotations.builder().readOnlyHint(tool.isReadOnly()).build())
            .build(),
        (exchange, request) ->
            Mono.fromCallable(() -> call(request)).subscribeOn(Schedulers.fromExecutor(calls)));
  }

  private CallToolResult call(CallToolRequest request) throws IOException {
    ToolResult result =
        tools.call(caller, request.name(), jackson.writeValueAsString(request.arguments()));
    CallToolResult.Builder reply = CallToolResult.builder().isError(result.isError());
    result
        .png()
        .map(Base64.getEncoder()::encodeToString)
        .ifPresent(
            png -> reply.addContent(McpSchema.ImageContent.builder(png, "image/png").build()));
    return reply.addTextContent(result.text()).build();
  }
}
