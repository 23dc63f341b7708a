package dev.usher.session.internal.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.router.ControlChannel;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.PageValues;
import dev.usher.session.internal.driver.router.RemoteObject;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A value or an element that is kept in a page, until it is disposed of or its document goes. */
public final class ScriptHandle extends Handle {

  /** A file for an input. */
  public record InputFile(String name, String mimeType, ByteBuffer content) {}

  ScriptHandle(ControlChannel control, RemoteObject remote) {
    super(control, remote);
  }

  /** Applies a function to this value and an array, whose items are plain values or handles. */
  public CompletableFuture<JsonElement> evaluate(String function, List<?> items) {
    return remote
        .call("evaluateExpression", invocation(function, items))
        .thenApply(result -> PageValues.decode(result.json().get("value")));
  }

  /** As {@link #evaluate}, and keeps the result in the page. */
  public CompletableFuture<ScriptHandle> evaluateHandle(String function, List<?> items) {
    return remote
        .call("evaluateExpressionHandle", invocation(function, items))
        .thenApply(result -> new ScriptHandle(control, result.object("handle")));
  }

  private static JsonObject invocation(String function, List<?> items) {
    return PageValues.invocation(
        function,
        items.stream().map(item -> item instanceof Handle handle ? handle.remote : item).toList());
  }

  /** An element's attribute, or empty text if it has none. */
  public CompletableFuture<String> attribute(String name) {
    return remote
        .call("getAttribute", Json.object("name", name))
        .thenApply(result -> Json.text(result.json(), "value"));
  }

  /** The frame in which the value was found. An element may since have moved to another. */
  public FrameHandle frame() {
    return new FrameHandle(control, remote.parent());
  }

  /** The frame whose document an element is in. */
  public CompletableFuture<Optional<FrameHandle>> ownerFrame() {
    return remote
        .call("ownerFrame", Json.object())
        .thenApply(result -> result.find("frame").map(frame -> new FrameHandle(control, frame)));
  }

  /** Puts text in a field as real input, without waiting for it to be visible or enabled. */
  public CompletableFuture<Void> fill(Secret value, Duration timeout) {
    return run("fill", Json.object("value", value.reveal(), "force", true), timeout);
  }

  public CompletableFuture<Void> setInputFiles(List<InputFile> files, Duration timeout) {
    return run(
        "setInputFiles",
        Json.object("payloads", files.stream().map(ScriptHandle::payload).toList()),
        timeout);
  }

  private static JsonObject payload(InputFile file) {
    String content =
        UTF_8.decode(Base64.getEncoder().encode(file.content().duplicate())).toString();
    return Json.object("name", file.name(), "mimeType", file.mimeType(), "buffer", content);
  }

  public CompletableFuture<Void> dispatchEvent(String type) {
    return run(
        "dispatchEvent",
        Json.object("type", type, "eventInit", PageValues.argument(Json.object())));
  }

  public void dispose() {
    remote.tell("dispose", Json.object());
  }
}
