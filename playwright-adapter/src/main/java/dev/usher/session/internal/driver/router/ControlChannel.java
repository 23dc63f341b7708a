package dev.usher.session.internal.driver.router;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import dev.usher.ErrorCode;
import dev.usher.Registration;
import dev.usher.UsherException;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.install.PlaywrightInternals;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The library's own way into one session. It works from any thread, needs nothing of the agent's
 * thread, passes the fence, and leaves no action in a trace.
 *
 * <p>Listeners and handlers run one at a time, in order, and may wait for calls.
 */
public final class ControlChannel {

  private final SessionConnection link;
  private final Map<RemoteObject, CompletableFuture<Cdp>> cdp = new HashMap<>();

  ControlChannel(SessionConnection link) {
    this.link = link;
  }

  private <T> T locked(Supplier<T> action) {
    synchronized (link.router.lock) {
      return action.get();
    }
  }

  /** Makes a context from raw parameters. The agent's browser lists it too. */
  public CompletableFuture<RemoteObject> newContext(JsonObject params) {
    return locked(() -> link.call(link.browser, "newContext", params, Duration.ZERO))
        .thenApply(result -> result.object("context"));
  }

  public List<RemoteObject> contexts() {
    return locked(() -> List.copyOf(link.contexts));
  }

  /** The open pages, oldest first. */
  public List<RemoteObject> pages() {
    return locked(
        () -> link.contexts.stream().flatMap(context -> context.members.stream()).toList());
  }

  /** A page's attached frames, each after its parent. */
  public List<RemoteObject> frames(RemoteObject page) {
    return locked(
        () ->
            Stream.concat(
                    Stream.of(page.ref("mainFrame")),
                    page.members.stream().filter(member -> member.is("Frame")))
                .toList());
  }

  /** The object behind one of the agent's pages, frames or contexts. */
  public RemoteObject objectOf(Object playwrightObject) {
    link.checkOpen();
    RemoteObject object = link.router.find(PlaywrightInternals.guidOf(playwrightObject));
    if (object == null) {
      throw new UsherException(ErrorCode.NOT_FOUND, "The page or context has been closed.");
    }
    return object;
  }

  /** Listens to every object of a type. It hears nothing that happens or begins under the fence. */
  public Registration on(String type, String event, Consumer<Message> listener) {
    return listen(new EventRules.Listener(type, event, false, listener));
  }

  /** Listens to every object of a type, also while a person has the page. */
  public Registration onAlways(String type, String event, Consumer<Message> listener) {
    return listen(new EventRules.Listener(type, event, true, listener));
  }

  private Registration listen(EventRules.Listener listener) {
    changeListeners(listeners -> listeners.add(listener));
    return () -> changeListeners(listeners -> listeners.remove(listener));
  }

  private void changeListeners(Consumer<List<EventRules.Listener>> change) {
    synchronized (link.router.lock) {
      change.accept(link.events.listeners);
      if (link.isOpen()) {
        link.subscriptions.subscribeAll();
      }
    }
  }

  /** Waits until the listeners have heard every event that has arrived so far. */
  public void flush() {
    link.events.thread.flush();
  }

  /** Sets who answers a dialog when the agent does not listen and no person has the page. */
  public void answerDialogs(Consumer<RemoteObject> policy) {
    synchronized (link.router.lock) {
      link.events.dialogPolicy = policy;
    }
  }

  /** The dialogs that no one has answered, oldest first. */
  public List<RemoteObject> openDialogs() {
    return locked(link.events::openDialogs);
  }

  /** Applies a function to a JSON value in a frame, or to a handle and that value. */
  public CompletableFuture<JsonElement> evaluate(
      RemoteObject target, String function, JsonElement argument) {
    return target
        .call("evaluateExpression", PageValues.invocation(function, argument))
        .thenApply(result -> PageValues.decode(result.json().get("value")));
  }

  /** Runs a script before any other in each new document of a context or page. */
  public CompletableFuture<Registration> addInitScript(RemoteObject target, String source) {
    return target
        .call("addInitScript", Json.object("source", source))
        .thenApply(ControlChannel::disposal);
  }

  /**
   * Gives pages a function. The handler's message has the calling {@code frame} as an object, and
   * plain {@code args}. Any script in any frame can call it.
   */
  public CompletableFuture<Registration> bind(
      RemoteObject target, String name, Function<Message, JsonElement> handler) {
    synchronized (link.router.lock) {
      link.events.bindings.put(name, call -> answer(call, handler));
    }
    return target
        .call("exposeBinding", Json.object("name", name))
        .thenApply(result -> unbinding(name, result.object("disposable")));
  }

  /** The name goes last, or a call that is on its way would be given to the agent. */
  private Registration unbinding(String name, RemoteObject disposable) {
    return () ->
        Futures.ignore(
            disposable
                .call("dispose", new JsonObject())
                .whenComplete((done, failure) -> locked(() -> link.events.bindings.remove(name))));
  }

  private static void answer(RemoteObject call, Function<Message, JsonElement> handler) {
    List<JsonElement> args =
        Json.items(call.initializer(), "args").stream().map(PageValues::decode).toList();
    JsonElement result = JsonNull.INSTANCE;
    try {
      result =
          handler.apply(
              new Message(call, "bindingCall", Json.with(call.initializer(), "args", args)));
    } finally {
      call.tell("resolve", Json.object("result", PageValues.argument(result)));
    }
  }

  private static Registration disposal(Message result) {
    RemoteObject disposable = result.object("disposable");
    return () -> disposable.tell("dispose", new JsonObject());
  }

  /**
   * Takes each request in whose URL the pattern is found, ahead of the agent's routes. The handler
   * must continue, fulfil or abort the route. As with any Playwright route, the later hops of a
   * redirect are not offered, and headers given to {@code continue} follow them.
   */
  public CompletableFuture<Registration> route(Pattern urls, Consumer<RemoteObject> handler) {
    Subscriptions.LibraryRoute route = new Subscriptions.LibraryRoute(urls, handler);
    Registration removal =
        () -> {
          synchronized (link.router.lock) {
            link.subscriptions.remove(route);
          }
        };
    return locked(() -> link.subscriptions.add(route)).thenApply(done -> removal);
  }

  /**
   * Returns once a context's next request would get its headers. Call it again for a new origin.
   */
  public void addHeaders(RemoteObject context, RequestInterceptor.Headers headers) {
    link.checkOpen();
    link.interceptor.addHeaders(context, headers);
  }

  /** The library's one CDP session on a page. */
  public CompletableFuture<Cdp> cdp(RemoteObject page) {
    return locked(
        () -> page.isAlive() ? cdp.computeIfAbsent(page, this::newCdp).copy() : newCdp(page));
  }

  /** A further CDP session on a page or an out-of-process frame, for the caller to close. */
  public CompletableFuture<Cdp> newCdp(RemoteObject target) {
    RemoteObject context = target;
    while (!context.is("BrowserContext")) {
      context = context.parent();
    }
    return context
        .call("newCDPSession", Json.object(target.is("Page") ? "page" : "frame", target))
        .thenApply(result -> new Cdp(result.object("session")));
  }

  /**
   * Writes the call stacks of a trace that the agent's side started into a new archive, which is
   * empty if there are none. It is for a trace that the library stops.
   */
  public CompletableFuture<Void> takeStacks(Path archive) {
    return locked(() -> link.traces.takeStacks(archive));
  }

  void forget(RemoteObject object) {
    cdp.remove(object);
  }
}
