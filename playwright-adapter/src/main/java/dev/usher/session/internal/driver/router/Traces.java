package dev.usher.session.internal.driver.router;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.session.internal.concurrent.Futures;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Stops traces for the length of a takeover, and joins the parts when their owner saves them. It
 * has to stop them fully, because a trace between chunks still records the network.
 */
final class Traces {
  private static final class Trace {
    final JsonObject options;

    /** The files of the open chunk's earlier parts, by their name in the archive. */
    final Map<String, JsonElement> earlier = new LinkedHashMap<>();

    @Nullable JsonObject chunk;
    int parts;
    boolean suspended;

    Trace(JsonObject options) {
      // A trace started again under its name would write over its earlier files.
      this.options = Json.with(options, "name", null);
    }
  }

  private final SessionConnection link;
  private final Path scratch;
  private final Map<RemoteObject, Trace> traces = new HashMap<>();

  /**
   * The driver adds every session's traced calls to each of these until it is written or discarded.
   */
  private final Deque<String> stacks = new ArrayDeque<>();

  private @Nullable JsonElement toAppend;

  Traces(SessionConnection link, Path scratch) {
    this.link = link;
    this.scratch = scratch;
  }

  void succeeded(RemoteObject tracing, String method, JsonObject params, JsonObject reply) {
    Trace trace = traces.get(tracing);
    if (method.equals("tracingStart")) {
      traces.put(tracing, new Trace(params));
    } else if (method.equals("tracingStop")) {
      traces.remove(tracing);
    } else if (trace != null && method.equals("tracingStartChunk")) {
      trace.chunk = Json.with(params, "name", null);
      trace.earlier.clear();
    } else if (trace != null && method.equals("tracingStopChunk")) {
      JsonObject result = Json.child(reply, "result");
      if (result.has("entries")) {
        result.add("entries", joined(trace, Json.items(result, "entries")));
      } else if (result.has("artifact")) {
        toAppend = joined(trace, List.of());
      }
      trace.chunk = null;
    }
  }

  void noteStacks(String method, JsonObject params, JsonObject reply) {
    if (method.equals("tracingStarted")) {
      stacks.add(Json.text(Json.child(reply, "result"), "stacksId"));
    } else {
      stacks.remove(Json.text(params, "stacksId"));
    }
  }

  CompletableFuture<Void> takeStacks(Path archive) {
    JsonObject params =
        Json.object(
            "zipFile",
            archive.toAbsolutePath().toString(),
            "entries",
            List.of(),
            "stacksId",
            stacks.pollLast(),
            "mode",
            "write",
            "includeSources",
            false);
    return call(link.playwright.ref("utils"), "zip", params).thenAccept(written -> {});
  }

  void discardStacks() {
    stacks.forEach(
        id ->
            link.notify(
                link.playwright.ref("utils"), "traceDiscarded", Json.object("stacksId", id)));
  }

  private static JsonElement joined(Trace trace, List<JsonElement> last) {
    Map<String, JsonElement> files = new LinkedHashMap<>(trace.earlier);
    last.forEach(file -> files.put(Json.text(file.getAsJsonObject(), "name"), file));
    trace.earlier.clear();
    return Json.of(files.values());
  }

  /** A client of a server downloads the last part, and then adds to it what this names. */
  JsonObject withEarlierParts(JsonObject zip) {
    JsonElement earlier = toAppend;
    toAppend = null;
    return earlier == null ? zip : Json.with(zip, "entries", earlier);
  }

  /** Whether a call of the library's asks for files that are on a server. */
  boolean needsFetching(RemoteObject target, JsonObject params) {
    return link.isRemote()
        && traces.containsKey(target)
        && Json.text(params, "mode").equals("entries");
  }

  CompletableFuture<Message> stopChunkAndFetch(RemoteObject tracing) {
    Trace trace = requireNonNull(traces.get(tracing));
    trace.chunk = null;
    return call(tracing, "tracingStopChunk", Json.object("mode", "archive"))
        .thenCompose(this::filesOf)
        .thenApply(
            files -> {
              synchronized (link.router.lock) {
                JsonObject result = Json.object("entries", joined(trace, files));
                return new Message(tracing, "tracingStopChunk", result);
              }
            });
  }

  private CompletableFuture<List<JsonElement>> filesOf(Message stopped) {
    return stopped
        .find("artifact")
        .map(archive -> RemoteTrace.fetch(archive, scratch))
        .orElseGet(() -> completedFuture(Json.items(stopped.json(), "entries")));
  }

  CompletableFuture<Void> suspend() {
    List<CompletableFuture<?>> stops = new ArrayList<>();
    traces.forEach(
        (tracing, trace) -> {
          trace.suspended = true;
          String kept = link.isRemote() ? "archive" : "entries";
          String mode = trace.chunk == null ? "discard" : kept;
          stops.add(
              call(tracing, "tracingStopChunk", Json.object("mode", mode))
                  .thenCompose(
                      stopped ->
                          call(tracing, "tracingStop", new JsonObject())
                              .thenCompose(off -> filesOf(stopped)))
                  .thenAccept(files -> keep(trace, files)));
        });
    return Futures.all(stops);
  }

  private void keep(Trace trace, List<JsonElement> files) {
    synchronized (link.router.lock) {
      trace.parts++;
      for (JsonElement file : files) {
        // The viewer opens every "*.trace" in an archive, each with the ".network" beside it.
        String name =
            Json.text(file.getAsJsonObject(), "name")
                .replaceFirst("^trace\\.", "part" + trace.parts + "-trace.");
        trace.earlier.put(name, Json.with(file.getAsJsonObject(), "name", name));
      }
    }
  }

  CompletableFuture<Void> resume() {
    List<CompletableFuture<?>> starts = new ArrayList<>();
    traces.forEach(
        (tracing, trace) -> {
          if (trace.suspended) {
            trace.suspended = false;
            JsonObject chunk = trace.chunk;
            CompletableFuture<Message> start = call(tracing, "tracingStart", trace.options);
            starts.add(
                chunk == null
                    ? start
                    : start.thenCompose(started -> call(tracing, "tracingStartChunk", chunk)));
          }
        });
    return Futures.all(starts);
  }

  boolean isSuspended(RemoteObject object) {
    Trace trace = traces.get(object);
    return trace != null && trace.suspended;
  }

  /** Lets the library save a trace while a person has the page, as when the session is closed. */
  CompletableFuture<Message> answerWhileSuspended(RemoteObject tracing, String method) {
    Trace trace = requireNonNull(traces.get(tracing));
    JsonObject result = new JsonObject();
    switch (method) {
      case "tracingStopChunk" -> {
        result.add("entries", joined(trace, List.of()));
        trace.chunk = null;
      }
      case "tracingStop" -> traces.remove(tracing);
      default -> {
        return failedFuture(new UsherException(ErrorCode.HUMAN_HAS_CONTROL, Inbox.FENCED));
      }
    }
    return completedFuture(new Message(tracing, method, result));
  }

  /** Stops whatever is running, and keeps nothing. */
  void discard() {
    for (RemoteObject tracing : traces.keySet()) {
      Futures.ignore(
          call(tracing, "tracingStopChunk", Json.object("mode", "discard"))
              .thenCompose(stopped -> call(tracing, "tracingStop", new JsonObject())));
    }
  }

  /** A call that is not noted as the owner's. */
  private CompletableFuture<Message> call(RemoteObject tracing, String method, JsonObject params) {
    synchronized (link.router.lock) {
      return link.router.call(tracing, method, params, Duration.ZERO, null);
    }
  }

  void forget(RemoteObject object) {
    traces.remove(object);
  }
}
