package dev.usher.session.internal.protocol;

import com.google.gson.JsonElement;
import dev.usher.session.internal.driver.router.ControlChannel;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.PageValues;
import dev.usher.session.internal.driver.router.RemoteObject;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A tab's main frame or an iframe. It outlasts its documents. */
public final class FrameHandle extends Handle {
  /**
   * How the frame came by its document.
   *
   * @param number counts the frame's documents
   * @param request unknown for a popup's first document
   * @param error present if it shows the browser's error page: a name such as {@code
   *     ERR_TIMED_OUT}, or empty text
   */
  public record Load(int number, Optional<RequestHandle> request, Optional<String> error) {}

  FrameHandle(ControlChannel control, RemoteObject remote) {
    super(control, remote);
  }

  /** Where it is now. It is empty for a lazy frame that has not begun to load. */
  public String url() {
    return text("url");
  }

  public Load load() {
    RemoteObject.DocumentLoad load = remote.load();
    return new Load(
        load.number(),
        Optional.ofNullable(load.request()).map(request -> new RequestHandle(control, request)),
        Optional.ofNullable(load.error())
            .map(text -> text.replaceFirst("(?s)^.*?(ERR_\\w+).*|.*", "$1"))
            .or(() -> Optional.of("").filter(none -> url().startsWith("chrome-error:"))));
  }

  public PageHandle page() {
    RemoteObject page = remote.parent();
    while (!page.type().equals("Page")) {
      page = page.parent();
    }
    return new PageHandle(control, page);
  }

  /** Empty for a main frame. */
  public Optional<FrameHandle> parentFrame() {
    return remote.findRef("parentFrame").map(parent -> new FrameHandle(control, parent));
  }

  /** Applies a function to a value. What JSON cannot hold comes back as null. */
  public CompletableFuture<JsonElement> evaluate(String function, JsonElement argument) {
    return control.evaluate(remote, function, argument);
  }

  /** Applies a function to a value, and keeps the result in the page. */
  public CompletableFuture<ScriptHandle> evaluateHandle(String function, JsonElement argument) {
    return remote
        .call("evaluateExpressionHandle", PageValues.invocation(function, argument))
        .thenApply(result -> new ScriptHandle(control, result.object("handle")));
  }

  /** The {@code iframe} element, in the parent's document. */
  public CompletableFuture<ScriptHandle> frameElement() {
    return remote
        .call("frameElement", Json.object())
        .thenApply(result -> new ScriptHandle(control, result.object("element")));
  }

  /** Whether any match of a Playwright selector is visible now. */
  public CompletableFuture<Boolean> showsAny(String selector) {
    return remote
        .call("isVisible", Json.object("selector", selector + " >> visible=true"))
        .thenApply(result -> Json.flag(result.json(), "value"));
  }
}
