package dev.usher.cli.internal.call;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.call.CallReply.Kind;
import dev.usher.internal.Threads;
import dev.usher.secret.internal.JsonStrings;
import dev.usher.tools.Tool;
import dev.usher.tools.ToolResult;
import dev.usher.tools.UsherTools;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The background process's side: runs each command's tool, and knows when it is not needed. */
final class CallServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(CallServer.class);
  private static final String STOP_ADVICE = " Close them, or run `usher call --stop`.";

  private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("call"));
  private final ServerSocketChannel listener =
      ServerSocketChannel.open(StandardProtocolFamily.UNIX);
  private final UsherTools tools;
  private final String caller;
  private final ServerSettings settings;
  private int running;
  private long lastCall = System.nanoTime();
  private boolean ending;
  private volatile boolean endedIdle;

  /** The socket is in a private folder, which is all that guards it. */
  CallServer(Path socket, UsherTools tools, String caller, ServerSettings settings)
      throws IOException {
    this.tools = tools;
    this.caller = caller;
    this.settings = settings;
    listener.bind(UnixDomainSocketAddress.of(socket));
    threads.execute(this::accept);
  }

  /** Returns once no call has come for this long, unless a person has, or is asked for, a page. */
  synchronized void awaitIdle(Duration idle) throws InterruptedException {
    while (!ending) {
      long left = idle.toNanos() - (System.nanoTime() - lastCall);
      if (left > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, left);
      } else if (running > 0
          || isOpening()
          || sessions().findValuesAsText("control").contains("person")) {
        lastCall = System.nanoTime();
      } else {
        ending = true;
        endedIdle = true;
      }
    }
  }

  private void accept() {
    try {
      while (true) {
        SocketChannel command = listener.accept();
        threads.execute(() -> attend(command));
      }
    } catch (IOException closed) {
      LOG.debug("No longer listening.", closed);
    }
  }

  /** A command that is killed closes its socket, and that stops its call. */
  private void attend(SocketChannel command) {
    try (command) {
      CallRequest request = CallRequest.readFrom(command);
      Future<?> call = threads.submit(() -> respond(request, command));
      try {
        command.read(ByteBuffer.allocate(1));
      } finally {
        call.cancel(true);
      }
    } catch (IOException e) {
      LOG.debug("A command went away.", e);
    }
  }

  private void respond(CallRequest request, SocketChannel command) {
    try (command) {
      reply(request).writeTo(command);
    } catch (IOException e) {
      LOG.debug("A command went away.", e);
    }
  }

  private CallReply reply(CallRequest request) {
    boolean opens = request.words().indexOf("session_open") == 0;
    Optional<String> change = opens ? settings.change(request) : Optional.empty();
    if (!admit(settings.hasOtherOptions(request) || change.isPresent())) {
      return new CallReply(Kind.RESTART, "", "", "", settings.optionsFor(request));
    }
    try {
      if (settings.hasOtherOptions(request)) {
        throw new UsherException(
            ErrorCode.CONFLICT,
            "This working tree's sessions were opened with other options." + STOP_ADVICE);
      }
      ToolResult result = run(request.words());
      return new CallReply(
          result.isError() ? Kind.ERROR : Kind.RESULT,
          result.text(),
          result.png().map(Base64.getEncoder()::encodeToString).orElse(""),
          change
              .map(what -> what + " has changed, which has no effect while sessions are open.")
              .map(text -> text + STOP_ADVICE)
              .orElse(""),
          List.of());
    } catch (UsherException e) {
      return CallReply.of(Kind.ERROR, e.code() + ": " + e.getMessage());
    } finally {
      finished();
    }
  }

  /** A server that is out of date gives way to a new one, if nothing would be lost. */
  private synchronized boolean admit(boolean outOfDate) {
    ending |= outOfDate && running == 0 && sessions().isEmpty() && !isOpening();
    running += ending ? 0 : 1;
    return !ending;
  }

  private synchronized void finished() {
    running--;
    lastCall = System.nanoTime();
  }

  private ToolResult run(List<String> words) {
    if (words.isEmpty()) {
      return ToolResult.text(
          tools.list().stream()
              .map(tool -> new ShellArguments(tool).help())
              .collect(joining("\n")));
    }
    String name = words.get(0);
    Optional<Tool> tool = tools.list().stream().filter(each -> each.name().equals(name)).findAny();
    if (tool.isEmpty()) {
      return tools.call(caller, name, "{}");
    }
    ShellArguments form = new ShellArguments(tool.get());
    ObjectNode arguments = form.parse(words.subList(1, words.size()));
    if (form.needs("session") && !arguments.has("session")) {
      arguments.put("session", onlySession());
    }
    return tools.call(caller, name, arguments.toString());
  }

  private String onlySession() {
    List<String> open = sessions().findValuesAsText("session");
    if (open.size() != 1) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT,
          open.isEmpty()
              ? "This working tree has no open session. Run `usher call session_open` first."
              : "Several sessions are open. Add session=ID, with one of " + open + ".");
    }
    return open.get(0);
  }

  private JsonNode sessions() {
    return listing().path("sessions");
  }

  private boolean isOpening() {
    return listing().has("opening");
  }

  private JsonNode listing() {
    String list = tools.call(caller, "session_list", "{}").text();
    return JsonStrings.parse(list).orElseThrow();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    if (endedIdle) {
      tools.suspend(caller);
    } else {
      tools.release(caller);
    }
  }
}
