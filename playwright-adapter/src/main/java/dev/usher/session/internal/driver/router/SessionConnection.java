package dev.usher.session.internal.driver.router;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.google.gson.JsonObject;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.impl.Connection;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.internal.OwnGateways;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.install.PlaywrightInternals;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One session's share of a browser: real Playwright objects for the agent, a raw channel for the
 * library, and a fence between them. It is thread-safe, except that the agent's objects and {@link
 * #pump} serve one thread at a time.
 */
public final class SessionConnection implements AutoCloseable {
  private static final Duration CLOSING = Duration.ofSeconds(30);

  final Router router;
  final RemoteObject playwright;
  public final RemoteObject browser;
  final Set<RemoteObject> contexts = new LinkedHashSet<>();
  final AgentView view = new AgentView(this);
  final EventRules events = new EventRules(this);
  final Subscriptions subscriptions = new Subscriptions(this);
  final AgentActivity agentActivity = new AgentActivity();
  final Retention retention = new Retention(this);
  final Traces traces;
  final AgentTransport agent;

  private final ControlChannel control = new ControlChannel(this);
  private final Fence fence = new Fence(this);
  private final Map<Long, CompletableFuture<Message>> calls = new ConcurrentHashMap<>();
  private long lastCall;
  private final CompletableFuture<UsherException> ended = new CompletableFuture<>();
  final RequestInterceptor interceptor;
  private final Connection connection;
  private final Browser agentsBrowser;
  private final @Nullable RemoteObject defaultContext;
  private volatile CallObserver observer;
  private volatile Predicate<String> allowed = url -> true;
  private volatile @Nullable UsherException end;
  private CompletableFuture<?> cleanUp = completedFuture(null);

  public SessionConnection(
      RunningBrowser running,
      RequestInterceptor interceptor,
      CallObserver observer,
      ConnectionSettings settings,
      Path scratch) {
    this.traces = new Traces(this, scratch);
    this.interceptor = interceptor;
    this.router = running.browser().router;
    this.playwright = running.playwright();
    this.browser = running.browser();
    this.defaultContext = running.defaultContext();
    this.observer = observer;
    this.agent = new AgentTransport(this, settings.queueLimit());
    this.connection = PlaywrightInternals.connect(agent, settings.clientEnvironment(), isRemote());
    // The transport answers both calls itself, with the objects that already exist.
    Playwright client = connection.initializePlaywright();
    this.agentsBrowser = client.chromium().launch();
    synchronized (router.lock) {
      router.add(this);
      interceptor.add(this);
      if (!browser.isAlive()) {
        end(
            ErrorCode.BROWSER_UNAVAILABLE,
            "The browser exited as the session began. Open it again.");
      }
    }
  }

  /** The agent's way in. It lists only this link's contexts, and closing it closes only those. */
  public Browser browser() {
    return agentsBrowser;
  }

  public ControlChannel control() {
    return control;
  }

  public Fence fence() {
    return fence;
  }

  /**
   * Takes the context that a persistent or attached browser came with, on the agent's thread.
   * Closing the link lets go of it and leaves it open.
   */
  public BrowserContext defaultContext() {
    RemoteObject context = defaultContext;
    synchronized (router.lock) {
      checkOpen();
      if (context == null || !context.isAlive()) {
        throw new UsherException(ErrorCode.NOT_FOUND, "This browser has no profile of its own.");
      }
      if (context.owner != null && context.owner != this) {
        throw new UsherException(
            ErrorCode.CONFLICT, "Another session has this browser's profile. Close it first.");
      }
      claim(context);
    }
    pump();
    return connection.getExistingObject(context.guid());
  }

  /**
   * Delivers queued events on the calling thread, which must be the agent's, so that what
   * Playwright answers from memory, such as {@code context.pages()}, is current. It does nothing
   * while fenced.
   */
  public void pump() {
    try {
      if (agent.inbox.isReadable()) {
        connection.sendMessage("", AgentTransport.PUMP, new JsonObject());
      }
    } catch (UsherException e) {
      if (isOpen() && e.code() != ErrorCode.HUMAN_HAS_CONTROL) {
        throw e;
      }
    }
  }

  /** Replaces the observer, as when a link made ahead of time is given to a session. */
  public void observe(CallObserver observer) {
    this.observer = observer;
  }

  /**
   * Lets the agent load only the documents whose URL passes, in any tab or frame and at each hop of
   * a redirect. A person is not held to it. The rule is in force when this returns.
   */
  public void allowDocuments(Predicate<String> urls) {
    allowed = urls;
    interceptor.guardDocuments();
  }

  boolean mayLoad(String url) {
    return !OwnGateways.serves(url) && (fence.isUp() || allowed.test(url));
  }

  /** A count that rises whenever the agent calls, and all the while it waits in a call. */
  public long activity() {
    return agent.activity.get();
  }

  /** Whether the agent has run script of its own, which may still be in a page. */
  public boolean agentRanScript() {
    synchronized (router.lock) {
      return agentActivity.ranScript();
    }
  }

  /** Whoever has seen one of a browser's links end with it finds here that all have. */
  public boolean isOpen() {
    synchronized (router.lock) {
      return end == null;
    }
  }

  /**
   * Completes with the reason when the link ends: it was closed, overflowed, or lost its browser.
   */
  public CompletableFuture<UsherException> ended() {
    return ended.copy();
  }

  /** Fails the agent's calls at once, and waits for the link's contexts to close. */
  @Override
  public void close() {
    CompletableFuture<?> closing;
    synchronized (router.lock) {
      endAsClosed();
      closing = cleanUp;
    }
    Futures.settles(closing, CLOSING);
  }

  CallObserver observer() {
    return observer;
  }

  boolean isRemote() {
    return browser.wire != router.root.wire;
  }

  void checkOpen() {
    UsherException reason = end;
    if (reason != null) {
      throw new UsherException(
          reason.code(), requireNonNull(reason.getMessage()), reason.getCause());
    }
  }

  /** One of the library's calls. It fails as soon as the link ends. */
  CompletableFuture<Message> call(
      RemoteObject target, String method, JsonObject params, Duration timeout) {
    UsherException reason = end;
    if (reason != null) {
      return failedFuture(reason);
    }
    if (traces.isSuspended(target)) {
      return traces.answerWhileSuspended(target, method);
    }
    events.answered(target);
    CompletableFuture<Message> call =
        traces.needsFetching(target, params)
            ? traces.stopChunkAndFetch(target)
            : router.call(target, method, params, timeout, this);
    long key = ++lastCall;
    calls.put(key, call);
    Futures.ignore(call.whenComplete((result, failure) -> calls.remove(key)));
    return call;
  }

  /** The browser's death if that has ended the link, since it is then why a call failed. */
  UsherException deathOr(UsherException reported) {
    synchronized (router.lock) {
      UsherException reason = end;
      return reason != null && reason.code() == ErrorCode.BROWSER_UNAVAILABLE ? reason : reported;
    }
  }

  /** A call whose reply no one reads. */
  void notify(RemoteObject target, String method, JsonObject params) {
    router.send(target, method, params, Json.object("internal", true), null);
  }

  /** Sees each successful reply to either side, before that side does. */
  void succeeded(RemoteObject target, String method, JsonObject params, JsonObject reply) {
    if (target.is("Tracing")) {
      traces.succeeded(target, method, params, reply);
    } else if (target.is("LocalUtils")) {
      traces.noteStacks(method, params, reply);
    }
    if (!target.is("CDPSession")) {
      router.forEachNamed(reply.get("result"), this::claim);
    }
  }

  /** An object made under a shared parent has no owner until a message for a session names it. */
  private void claim(RemoteObject object) {
    if (object.owner != null || object.isShared()) {
      return;
    }
    if (!isOpen()) {
      if (object.is("BrowserContext")) {
        notify(object, "close", new JsonObject());
      }
      return;
    }
    object.owner = this;
    object.refs.values().forEach(this::claim);
    List.copyOf(object.children).forEach(this::claim);
    if (object.is("BrowserContext")) {
      contexts.add(object);
      subscriptions.welcome(object);
      object.members.forEach(this::pageOpened);
      if (!fence.isUp()) {
        view.catchUp();
      }
    }
  }

  void created(RemoteObject object, @Nullable RemoteObject leader) {
    claim(object);
    events.created(object, leader);
  }

  void adopted(RemoteObject child) {
    claim(child);
    view.adopted(child);
  }

  void pageOpened(RemoteObject page) {
    subscriptions.subscribe(page);
    // A page that is stuck in a script accepts no new CDP session, and the fence would need one.
    Futures.ignore(control.cdp(page));
  }

  void forgot(RemoteObject object) {
    if (contexts.remove(object)) {
      interceptor.forget(object);
    }
    view.forget(object);
    events.answered(object);
    subscriptions.forget(object);
    control.forget(object);
    traces.forget(object);
    retention.forget(object);
  }

  void closeWasRefused(RemoteObject context) {
    PlaywrightInternals.markOpen(connection.getExistingObject(context.guid()));
  }

  CompletableFuture<Void> closeContexts() {
    return Futures.all(
        contexts.stream()
            .filter(context -> context != defaultContext)
            .map(context -> router.call(context, "close", new JsonObject(), Duration.ZERO, null))
            .toList());
  }

  /** Ends the link once the message in hand has been dealt with, and refuses the agent at once. */
  void overflowed() {
    overflowed(
        "its page sent more events than were read. Remove listeners that you do not need, or call"
            + " the page more often.");
  }

  void overflowed(String reason) {
    String message = "The session was closed because " + reason;
    agent.inbox.end(ErrorCode.LIMIT_REACHED, message, null);
    Futures.CALLBACKS.execute(
        () -> {
          synchronized (router.lock) {
            end(ErrorCode.LIMIT_REACHED, message);
          }
        });
  }

  void endAsClosed() {
    end(ErrorCode.SESSION_CLOSED, "The session is closed. Open a new one.");
  }

  void end(ErrorCode code, String message) {
    if (end != null) {
      return;
    }
    UsherException reason = new UsherException(code, message, router.fault);
    end = reason;
    router.remove(this);
    agent.inbox.end(code, message, router.fault);
    traces.discardStacks();
    interceptor.remove(this);
    if (code != ErrorCode.BROWSER_UNAVAILABLE) {
      agent.abortCalls();
      if (defaultContext != null && defaultContext.owner == this) {
        leave(defaultContext);
      }
      cleanUp = closeContexts();
    }
    // Videos are made under the browser, and would otherwise be kept for as long as it runs.
    browser.children.stream()
        .filter(child -> child.owner == this && !child.is("BrowserContext"))
        .toList()
        .forEach(child -> router.dispose(child, new JsonObject()));
    Futures.CALLBACKS.execute(
        () -> {
          calls.values().forEach(call -> call.completeExceptionally(reason));
          ended.complete(reason);
        });
  }

  /** Leaves a context as the next link should find it. */
  private void leave(RemoteObject context) {
    events.fenceRaised();
    subscriptions.withdraw();
    traces.discard();
    disown(context);
  }

  private void disown(RemoteObject object) {
    object.owner = null;
    if (object.is("Disposable") || object.is("CDPSession")) {
      notify(object, object.is("Disposable") ? "dispose" : "detach", new JsonObject());
    }
    object.children.forEach(this::disown);
  }
}
