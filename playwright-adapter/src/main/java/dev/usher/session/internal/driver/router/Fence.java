package dev.usher.session.internal.driver.router;

import com.google.gson.JsonObject;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.Secret;
import dev.usher.session.internal.concurrent.Futures;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * Shuts the agent out of a session, below its Playwright objects, so that a page or locator that it
 * kept is shut out too. While the fence is up the agent's calls fail with {@code
 * human_has_control}, and nothing that happens is ever delivered to it, except how the pages stand
 * at the end.
 */
public final class Fence {
  static final Set<String> NAVIGATES = Set.of("goto", "reload", "goBack", "goForward");

  /** How long a script, or a page that is asked to do something, gets before the fence goes on. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  private static final Duration LIMIT = Duration.ofSeconds(20);
  private static final Duration REPEAT = Duration.ofMillis(100);

  private final SessionConnection link;

  /** Odd while the fence is up. It changes under the router's lock. */
  private final AtomicLong epoch = new AtomicLong();

  private volatile Optional<String> distrusted = Optional.empty();

  Fence(SessionConnection link) {
    this.link = link;
  }

  /** From now on refuses to be raised, and gives this reason. */
  public void distrust(String reason) {
    distrusted = Optional.of(reason);
  }

  public boolean isUp() {
    return epoch.get() % 2 == 1;
  }

  /** A count that rises each time the fence goes up or down. Drop a result from another epoch. */
  public long epoch() {
    return epoch.get();
  }

  /**
   * Returns once nothing that the agent began can still act or record, and a person may have input.
   *
   * @throws UsherException with the fence as it was: {@code conflict} if it is up already or
   *     something would record or stall a person, {@code timed_out} if the agent's calls do not
   *     stop
   */
  public synchronized void raise() {
    List<AgentTransport.Call> cut;
    synchronized (link.router.lock) {
      link.checkOpen();
      refuseIfUnsafe();
      epoch.incrementAndGet();
      cut = link.agent.shutOut();
      link.events.fenceRaised();
      link.subscriptions.subscribeAll();
    }
    try {
      quiet(cut);
    } catch (RuntimeException e) {
      lower();
      throw e;
    }
  }

  private void refuseIfUnsafe() {
    Optional<String> obstacle = distrusted.or(() -> link.agentActivity.obstacle(link.contexts));
    if (isUp()) {
      obstacle = Optional.of("one has been asked already");
    }
    if (obstacle.isPresent()) {
      throw new UsherException(
          ErrorCode.CONFLICT, "A person cannot take this session: " + obstacle.get() + ".");
    }
  }

  private void quiet(List<AgentTransport.Call> cut) {
    // An aborted navigation goes on loading, and an aborted script goes on running.
    for (RemoteObject page : pagesOf(cut, NAVIGATES)) {
      Futures.settles(command(page, "Page.stopLoading", new JsonObject()), GRACE);
    }
    pagesOf(cut, AgentActivity.EVALUATES).forEach(this::interruptIfStuck);
    awaitAborted(cut);
    // Through its own CDP session the agent could have paused requests, or be keeping their bodies.
    for (RemoteObject session : locked(link.agentActivity::cdpSessions)) {
      Futures.settles(session.call("detach", new JsonObject()), GRACE);
    }
    locked(() -> link.agentActivity.takeHeld(cut)).forEach(this::release);
    locked(link.agentActivity::takeFailedPointing).forEach(this::disarm);
    Futures.await(locked(link.traces::suspend), LIMIT, "suspending the trace");
    link.checkOpen();
  }

  private static List<RemoteObject> pagesOf(List<AgentTransport.Call> calls, Set<String> methods) {
    return calls.stream()
        .filter(call -> methods.contains(call.method))
        .flatMap(call -> AgentActivity.pageOf(call.target).stream())
        .distinct()
        .toList();
  }

  private void interruptIfStuck(RemoteObject page) {
    // A page that shows a dialog is as silent as a busy one, but it waits for the person.
    if (link.control().openDialogs().isEmpty()
        && !Futures.settles(
            command(page, "Runtime.evaluate", Json.object("expression", "0")), GRACE)
        && link.control().openDialogs().isEmpty()) {
      Futures.settles(command(page, "Runtime.terminateExecution", new JsonObject()), GRACE);
    }
  }

  private void awaitAborted(List<AgentTransport.Call> cut) {
    CompletableFuture<Void> answered =
        Futures.all(cut.stream().map(call -> call.answered).toList());
    // Playwright 1.62 misses an abort that arrives before the call has properly begun.
    for (long left = LIMIT.dividedBy(REPEAT);
        left > 0 && !Futures.settles(answered, REPEAT);
        left--) {
      synchronized (link.router.lock) {
        link.checkOpen();
        link.agent.abortCalls();
      }
    }
    Futures.await(answered, REPEAT, "stopping the agent's calls");
  }

  /** Behind a dialog, it goes on once the person has answered that. */
  private void disarm(RemoteObject page) {
    CompletableFuture<Void> disarmed = StrayInterceptors.disarm(link.control(), page);
    long left = LIMIT.dividedBy(REPEAT);
    while (!Futures.settles(disarmed, REPEAT)
        && left > 0
        && link.control().openDialogs().isEmpty()) {
      left--;
    }
  }

  private void release(AgentActivity.Held held) {
    RemoteObject page = held.page();
    if (held.isKey()) {
      Futures.settles(page.call("keyboardUp", Json.object("key", held.name()), GRACE), LIMIT);
    } else {
      // Released where it is, the button would finish the click.
      Futures.settles(page.call("mouseMove", Json.object("x", -1, "y", -1), GRACE), LIMIT);
      Futures.settles(page.call("mouseUp", Json.object("button", held.name()), GRACE), LIMIT);
    }
  }

  private CompletableFuture<JsonObject> command(
      RemoteObject page, String method, JsonObject params) {
    return link.control().cdp(page).thenCompose(cdp -> cdp.send(method, params));
  }

  /** From now on a field that holds exactly this value reads to the agent as filled, no more. */
  public void withhold(Secret value) {
    link.agent.withheld.add(value.reveal());
  }

  /**
   * Lets the agent back in; the person's input must have stopped. It does not throw, and does
   * nothing if the fence is down.
   */
  public synchronized void lower() {
    if (!isUp() || !link.isOpen()) {
      return;
    }
    Futures.settles(locked(link.traces::resume), LIMIT);
    synchronized (link.router.lock) {
      // The driver takes these before any call that the agent can now make.
      clearLogs();
      epoch.incrementAndGet();
      link.events.fenceLowered();
      link.subscriptions.subscribeAll();
      link.agent.inbox.unfence();
    }
  }

  /** Keeps from the agent what the pages have sent and logged so far, as during a login. */
  public void forgetPast() {
    synchronized (link.router.lock) {
      clearLogs();
      link.contexts.forEach(link.events::hideRequestsUnder);
    }
  }

  private void clearLogs() {
    for (RemoteObject page : link.control().pages()) {
      link.notify(page, "clearConsoleMessages", new JsonObject());
      link.notify(page, "clearPageErrors", new JsonObject());
    }
  }

  private <T> T locked(Supplier<T> action) {
    synchronized (link.router.lock) {
      return action.get();
    }
  }
}
