package dev.usher.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.internal.Threads;
import dev.usher.tools.UsherTools;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCMessage;
import io.modelcontextprotocol.modern.McpStdio;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Reader;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Serves a tool set to one MCP client on a pair of streams, on the official Java SDK. */
public final class UsherMcp {
  private static final Logger LOG = LoggerFactory.getLogger(UsherMcp.class);
  private static final int GRACE_SECONDS = 5;

  /** A call's thread never writes: an interrupt could close the stream under every other call. */
  private final ExecutorService writes =
      Executors.newSingleThreadExecutor(Threads.named("mcp-out"));

  private final Scheduler writer = Schedulers.fromExecutor(writes);
  private final Semaphore answered = new Semaphore(0);
  private final OutputStream out;

  private UsherMcp(OutputStream out) {
    this.out = out;
  }

  /** As {@link #serveStdio(UsherTools, String)}, for the caller {@code mcp}. */
  public static void serveStdio(UsherTools tools) {
    serveStdio(tools, "mcp");
  }

  /**
   * Serves on stdin and stdout, as {@link #serve} does. Meanwhile {@code System.out} leads to
   * stderr, so that no stray print can corrupt the protocol.
   *
   * @param caller the client's name. Under the same name it finds its remembered logins and the
   *     outcomes of its handoffs after a restart.
   */
  public static void serveStdio(UsherTools tools, String caller) {
    PrintStream protocol = System.out;
    System.setOut(System.err);
    try {
      new UsherMcp(protocol).run(tools, caller, System.in);
    } finally {
      System.setOut(protocol);
    }
  }

  /**
   * Serves until the input ends, gives open requests five seconds to finish, then closes every
   * session that the client opened. Calls run at once, each on its own thread. The client is a new
   * caller each time.
   */
  public static void serve(UsherTools tools, InputStream in, OutputStream out) {
    new UsherMcp(out).run(tools, "mcp-" + UUID.randomUUID(), in);
  }

  private void run(UsherTools tools, String caller, InputStream in) {
    ToolService service = new ToolService(tools);
    McpConnection client = new McpConnection(service, caller);
    try {
      int lines = readAll(new BufferedReader(new InputStreamReader(in, UTF_8)), client);
      // A client may close its end right after it has asked.
      var unused = answered.tryAcquire(lines, GRACE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      throw Threads.interrupted("serving MCP", e);
    } finally {
      client.cancelAll();
      service.close(List.of(caller));
      writes.shutdown();
    }
  }

  private int readAll(Reader in, McpConnection client) {
    int lines = 0;
    try {
      for (String line = nextLine(in); line != null; line = nextLine(in)) {
        if (!line.isBlank()) {
          lines++;
          var unused =
              replies(line, client)
                  .publishOn(writer)
                  .doFinally(signal -> answered.release())
                  .subscribe(this::write);
        }
      }
    } catch (IOException e) {
      LOG.debug("The client's input broke, which ends it.", e);
    }
    return lines;
  }

  private static @Nullable String nextLine(Reader in) throws IOException {
    return McpStdio.readLine(in, ToolService.MAX_MESSAGE_SIZE);
  }

  private static Flux<JSONRPCMessage> replies(String line, McpConnection client) {
    JSONRPCMessage message;
    try {
      message = JsonRpc.deserializeMessage(ToolService.JSON, line);
    } catch (IOException | IllegalArgumentException e) {
      LOG.warn("Ignored a line of input that is not a JSON-RPC message.");
      return Flux.empty();
    }
    return client.receive(message);
  }

  private void write(JSONRPCMessage message) {
    try {
      out.write(McpStdio.encodeLine(ToolService.JSON, message));
      out.flush();
    } catch (IOException e) {
      LOG.debug("The client no longer reads.", e);
    }
  }
}
