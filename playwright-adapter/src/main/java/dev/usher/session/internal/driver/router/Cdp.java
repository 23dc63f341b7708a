package dev.usher.session.internal.driver.router;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import dev.usher.Registration;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.concurrent.SerialExecutor;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** One of the library's DevTools sessions. Its listeners run in order, and may wait for calls. */
public final class Cdp implements AutoCloseable {
  private record Listener(String event, Consumer<JsonObject> action) {}

  private final RemoteObject session;
  private final List<Listener> listeners = new CopyOnWriteArrayList<>();
  private final SerialExecutor thread = new SerialExecutor();

  Cdp(RemoteObject session) {
    this.session = session;
    synchronized (session.router.lock) {
      session.watcher = this::dispatch;
    }
  }

  /** A session on the whole browser, which sees every context. */
  public static CompletableFuture<Cdp> attachTo(RemoteObject browser) {
    return browser
        .call("newBrowserCDPSession", new JsonObject())
        .thenApply(result -> new Cdp(result.object("session")));
  }

  private void dispatch(Message message) {
    String event = Json.text(message.json(), "method");
    for (Listener listener : listeners) {
      if (listener.event().equals(event)) {
        thread.execute(() -> listener.action().accept(Json.child(message.json(), "params")));
      }
    }
  }

  /** Sends a command, such as {@code Page.stopLoading}, and completes with its result. */
  public CompletableFuture<JsonObject> send(String method, JsonObject params) {
    return session
        .call("send", Json.object("method", method, "params", params))
        .thenApply(reply -> Json.child(reply.json(), "result"));
  }

  /**
   * Applies a function to a value in a tab's main frame. Unlike Playwright's evaluate, it loads
   * nothing into the page first. The result is null if the function throws.
   */
  public CompletableFuture<JsonElement> evaluate(String function, JsonElement argument) {
    String source = PageValues.script(function, argument);
    return send(
            "Runtime.evaluate",
            Json.object("expression", source, "awaitPromise", true, "returnByValue", true))
        .thenApply(
            reply -> {
              JsonElement value = Json.child(reply, "result").get("value");
              return value == null || reply.has("exceptionDetails") ? JsonNull.INSTANCE : value;
            });
  }

  /** Sends a command, and does not care how it ends. */
  public void tell(String method, JsonObject params) {
    Futures.ignore(send(method, params));
  }

  /** Listens for an event, fenced or not. */
  public Registration on(String event, Consumer<JsonObject> action) {
    Listener listener = new Listener(event, action);
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  /** Waits until the listeners have heard every event that has arrived so far. */
  public void flush() {
    thread.flush();
  }

  /** Detaches without waiting, which undoes whatever the session turned on. */
  @Override
  public void close() {
    session.tell("detach", new JsonObject());
  }
}
