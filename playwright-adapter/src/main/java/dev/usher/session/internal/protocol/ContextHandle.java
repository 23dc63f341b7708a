package dev.usher.session.internal.protocol;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import dev.usher.Registration;
import dev.usher.session.internal.driver.router.ControlChannel;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.Message;
import dev.usher.session.internal.driver.router.PageValues;
import dev.usher.session.internal.driver.router.RemoteObject;
import dev.usher.session.internal.driver.router.RequestInterceptor;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A browser context. */
public final class ContextHandle extends Handle {

  /** A page's call of a bound function. Any script in any frame can make one. */
  public record BindingCall(Optional<FrameHandle> frame, List<JsonElement> arguments) {}

  ContextHandle(ControlChannel control, RemoteObject remote) {
    super(control, remote);
  }

  /** Every cookie, in the form of Playwright's state file. */
  public CompletableFuture<JsonArray> cookies() {
    return remote
        .call("cookies", Json.object("urls", new JsonArray()))
        .thenApply(result -> result.json().getAsJsonArray("cookies"));
  }

  /** Sets all of the cookies, or fails with {@code unexpected_response}. */
  public CompletableFuture<Void> addCookies(JsonArray cookies) {
    return run("addCookies", Json.object("cookies", cookies));
  }

  /** Cookies and storage, as Playwright's state file has them. */
  public CompletableFuture<JsonObject> storageState(boolean indexedDb, Duration timeout) {
    return remote
        .call("storageState", Json.object("indexedDB", indexedDb), timeout)
        .thenApply(Message::json);
  }

  /** Applies a function to a value in each new document, before any other script runs. */
  public CompletableFuture<Registration> addInitScript(String function, JsonElement argument) {
    return control.addInitScript(remote, PageValues.script(function, argument));
  }

  /** Gives pages a function that returns nothing. */
  public CompletableFuture<Registration> bind(String name, Consumer<BindingCall> listener) {
    return control.bind(
        remote,
        name,
        call -> {
          listener.accept(
              new BindingCall(
                  call.find("frame").map(frame -> new FrameHandle(control, frame)),
                  Json.items(call.json(), "args")));
          return JsonNull.INSTANCE;
        });
  }

  /**
   * Returns once the next request of a new document would get its headers. Call it again for a new
   * origin.
   */
  public void addHeaders(RequestInterceptor.Headers headers) {
    control.addHeaders(remote, headers);
  }

  public TracingHandle tracing() {
    return new TracingHandle(control, remote.ref("tracing"));
  }
}
