package dev.usher.session.internal.driver.router;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.microsoft.playwright.impl.Transport;
import dev.usher.UsherException;
import dev.usher.internal.Threads;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.router.Inbox.Kind;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The transport under the agent's Playwright objects. Every call they make passes through it. */
final class AgentTransport implements Transport {
  /** Answered here, behind everything that is queued. */
  static final String PUMP = "__pump__";

  private static final String MASK = "********";

  /** All that a session may ask of the objects it shares with other sessions. */
  private static final Set<String> ALLOWED_ON_SHARED =
      Set.of(
          "newContext",
          "zip",
          "harOpen",
          "harLookup",
          "harClose",
          "harUnzip",
          "tracingStarted",
          "traceDiscarded",
          "globToRegex",
          "asLocatorDescription");

  /** Calls that the client makes without waiting for the reply, besides those on a route. */
  private static final Set<String> UNAWAITED =
      Set.of(
          "screencastFrameAck",
          "resolveLocatorHandlerNoReply",
          "harClose",
          "setTestIdAttributeName");

  /** What the client sends around a wait, often from a finally block. It is never refused. */
  private static final Set<String> BOOKKEEPING = Set.of("updateSubscription", "__waitInfo__");

  /** One of the agent's calls that the driver has not answered. */
  static final class Call {
    final RemoteObject target;
    final String method;
    final JsonObject params;
    final CompletableFuture<@Nullable Void> answered = new CompletableFuture<>();
    private final JsonElement clientId;
    private JsonElement wireId = JsonNull.INSTANCE;
    private boolean abandoned;

    private Call(JsonElement clientId, RemoteObject target, String method, JsonObject params) {
      this.clientId = clientId;
      this.target = target;
      this.method = method;
      this.params = params;
    }

    private boolean isAwaited() {
      return !abandoned && !target.is("Route") && !UNAWAITED.contains(method);
    }
  }

  final Inbox inbox;
  final AtomicLong activity = new AtomicLong();

  /** What a person left in secret fields. */
  final Set<String> withheld = ConcurrentHashMap.newKeySet();

  private final SessionConnection link;
  private final Router router;
  private final Set<Call> calls = new LinkedHashSet<>();
  private @Nullable Call lastSent;
  private boolean greeted;

  /** The last call that the agent waits on, until its thread reads the reply. */
  private final AtomicReference<@Nullable JsonElement> awaited = new AtomicReference<>();

  AgentTransport(SessionConnection link, long queueLimit) {
    this.link = link;
    this.router = link.router;
    this.inbox = new Inbox(queueLimit);
  }

  @Override
  public void send(JsonObject message) {
    String method = Json.text(message, "method");
    JsonObject params = Json.child(message, "params");
    JsonElement id = message.get("id");
    RemoteObject target = router.find(Json.text(message, "guid"));
    activity.incrementAndGet();
    if (target != null && !target.isShared() && !BOOKKEEPING.contains(method)) {
      link.observer().onCall(target, method, params);
    }
    synchronized (router.lock) {
      if (method.equals("updateSubscription")) {
        // Listeners are removed in finally blocks, so this neither throws nor waits for the fence.
        if (target != null && target.owner == link) {
          link.subscriptions.agentSubscribes(
              target, Json.text(params, "event"), Json.flag(params, "enabled"));
        }
        reply(id, new JsonObject());
        return;
      }
      JsonObject metadata = Json.child(message, "metadata");
      if (method.equals("__waitInfo__")) {
        // It has no reply, and its sender ignores failures.
        if (target != null && link.isOpen() && !link.fence().isUp()) {
          router.send(target, method, params, metadata, null);
        }
        return;
      }
      if (method.equals("addStackToTracingNoReply")) {
        addStack(target, params);
        reply(id, new JsonObject());
        return;
      }
      admit(target, method);
      if (target == null) {
        fail(id, "TargetClosedError", "Target page, context or browser has been closed");
      } else if (target.is("CDPSession") && method.equals("send") && !CdpScope.allows(params)) {
        String refusal =
            " is not available in a session: it reaches beyond the session's own pages.";
        fail(id, "Error", Json.text(params, "method") + refusal);
      } else if (target.owner == link) {
        forward(new Call(id, target, method, params), metadata);
      } else {
        callShared(new Call(id, target, method, params), metadata);
      }
    }
  }

  private void admit(@Nullable RemoteObject target, String method) {
    try {
      inbox.admit();
    } catch (UsherException refusal) {
      // This is the first thing that closing a context sends.
      if (link.isOpen()
          && target != null
          && target.is("APIRequestContext")
          && method.equals("dispose")) {
        link.closeWasRefused(target.parent());
      }
      throw refusal;
    }
  }

  private void callShared(Call call, JsonObject metadata) {
    String name = call.target.type() + "." + call.method;
    if (name.equals("Root.initialize")) {
      reply(call.clientId, Json.object("playwright", link.playwright));
    } else if (name.equals("BrowserType.launch") && !greeted) {
      greeted = true;
      reply(call.clientId, Json.object("browser", link.browser));
    } else if (call.method.equals(PUMP)) {
      reply(call.clientId, new JsonObject());
    } else if (name.equals("Browser.close")) {
      Futures.ignore(
          link.closeContexts()
              .whenComplete(
                  (done, failure) -> {
                    synchronized (router.lock) {
                      reply(call.clientId, new JsonObject());
                    }
                  }));
    } else if (call.target.isShared() && ALLOWED_ON_SHARED.contains(call.method)) {
      forward(call, metadata);
    } else {
      fail(
          call.clientId,
          "Error",
          name + " is not available in a session: other sessions share this browser.");
    }
  }

  private void forward(Call call, JsonObject metadata) {
    JsonObject params = call.params;
    if (call.method.equals("setNetworkInterceptionPatterns")) {
      params = link.subscriptions.agentRoutes(call.target, params);
    } else if (call.method.equals("zip")) {
      params = link.traces.withEarlierParts(params);
    }
    link.agentActivity.add(call);
    link.events.answered(call.target);
    calls.add(call);
    if (call.isAwaited()) {
      awaited.set(call.clientId);
    }
    call.wireId =
        router.send(call.target, call.method, params, metadata, reply -> onReply(call, reply));
    lastSent = call;
  }

  /** A call's stack follows the call, under the id that the client knows it by. */
  private void addStack(@Nullable RemoteObject utils, JsonObject params) {
    JsonObject data = Json.child(params, "callData");
    if (utils != null && lastSent != null && lastSent.clientId.equals(data.get("id"))) {
      utils.tell(
          "addStackToTracingNoReply",
          Json.object("callData", Json.with(data, "id", lastSent.wireId)));
    }
  }

  private void onReply(Call call, JsonObject reply) {
    calls.remove(call);
    activity.incrementAndGet();
    if (!reply.has("error")) {
      link.succeeded(call.target, call.method, call.params, reply);
    } else {
      link.agentActivity.failed(call);
    }
    // Only the fence waits on this, with nothing chained that could run under the lock.
    call.answered.complete(null);
    if (call.abandoned) {
      return;
    }
    if (BrowserLiveness.isInDoubtAfter(reply)) {
      holdForPulse();
    }
    JsonObject result = Json.child(reply, "result");
    if (call.method.equals("requests")) {
      List<JsonElement> all = Json.items(result, "requests");
      result.add(
          "requests", Json.of(all.stream().filter(ref -> !link.events.namesUnseen(ref)).toList()));
    }
    if (call.method.equals("inputValue") && withheld.contains(Json.text(result, "value"))) {
      result.addProperty("value", MASK);
    }
    if (call.method.equals("newCDPSession") && result.has("session")) {
      link.agentActivity.openedCdp(new Message(call.target, call.method, result).object("session"));
    }
    if (!call.target.is("CDPSession")) {
      router.forEachNamed(result, link.view::show);
    }
    reply.add("id", call.clientId);
    deliver(new Inbox.Entry(reply, Kind.REPLY, 0, call.method.startsWith("ariaSnapshot")));
  }

  private void reply(JsonElement id, JsonObject result) {
    router.forEachNamed(result, link.view::show);
    deliver(new Inbox.Entry(Json.object("id", id, "result", result), Kind.REPLY, 0, false));
  }

  private void fail(JsonElement id, String name, String message) {
    JsonObject reply = Json.object("id", id, "error", Router.error(name, message));
    deliver(new Inbox.Entry(reply, Kind.REPLY, 0, false));
  }

  /** Lets the agent read nothing more until it is known whether the browser still lives. */
  void holdForPulse() {
    if (link.isOpen()) {
      inbox.hold();
      Futures.ignore(BrowserLiveness.of(link.browser).thenRun(inbox::release));
    }
  }

  void deliver(Inbox.Entry entry) {
    if (!inbox.add(entry)) {
      link.overflowed();
    }
  }

  @Override
  public @Nullable JsonObject poll(Duration timeout) {
    activity.incrementAndGet();
    Inbox.Entry entry;
    try {
      entry = inbox.poll(timeout);
    } catch (InterruptedException e) {
      abandonAwaited();
      throw Threads.interrupted("waiting for the browser", e);
    }
    if (entry == null) {
      return null;
    }
    JsonObject message = entry.message();
    if (entry.kind() != Kind.REPLY) {
      return message;
    }
    JsonElement id = message.get("id");
    if (awaited.compareAndSet(id, null) && Oversize.isRefusal(message)) {
      throw Oversize.failure();
    }
    if (entry.quotesPage() || message.has("error")) {
      return Json.with(Json.mapText(message, link.observer()::redact).getAsJsonObject(), "id", id);
    }
    return message;
  }

  /** No one will read the replies, so the calls must not land later. A close is left to finish. */
  private void abandonAwaited() {
    awaited.set(null);
    synchronized (router.lock) {
      for (Call call : calls) {
        if (call.isAwaited() && !call.method.equals("close") && !call.target.is("Tracing")) {
          call.abandoned = true;
          abort(call, "The caller was interrupted");
          if (Fence.NAVIGATES.contains(call.method)) {
            AgentActivity.pageOf(call.target)
                .map(link.control()::cdp)
                .ifPresent(
                    tab ->
                        Futures.ignore(
                            tab.thenAccept(cdp -> cdp.tell("Page.stopLoading", Json.object()))));
          }
        }
      }
    }
  }

  private void abort(Call call, String reason) {
    JsonObject params = Json.object("id", call.wireId, "reason", reason);
    router.send(call.target, "__abort__", params, new JsonObject(), null);
  }

  /** Refuses the agent from now on, fails its calls in flight, and returns them. */
  List<Call> shutOut() {
    inbox.fence(awaited.getAndSet(null) != null || calls.stream().anyMatch(Call::isAwaited));
    List<Call> cut = List.copyOf(calls);
    for (Call call : cut) {
      if (!call.abandoned) {
        call.abandoned = true;
        deliver(Inbox.aborted(call.clientId));
      }
    }
    abortCalls();
    return cut;
  }

  /** Asks the driver to stop the calls in flight. It may be asked again. */
  void abortCalls() {
    // A trace that is half started or half stopped could be neither suspended nor trusted.
    calls.stream()
        .filter(call -> !call.target.is("Tracing"))
        .forEach(call -> abort(call, "The session was taken from the agent"));
  }

  /** Playwright closes its transport only through objects that sessions do not expose. */
  @Override
  public void close() {
    link.close();
  }
}
