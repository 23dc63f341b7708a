package dev.usher.tools.internal.ask;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.UsherException;
import dev.usher.handoff.HandoffStatus;
import dev.usher.internal.Threads;
import dev.usher.secret.Secret;
import dev.usher.session.Session;
import dev.usher.session.internal.login.PersonWait;
import dev.usher.session.internal.login.TakeoverWait;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The opening of a logged-in session, on a thread of its own, so that it can outlast the call that
 * began it. It may wait for a person, behind another open that does, or for a slow login.
 */
public final class PendingOpen implements Ask {
  private static final ThreadFactory THREADS = Threads.named("open");
  private static final long UNWINDING_MILLIS = 10_000;

  private final Thread opener;
  private final Function<Session, ObjectNode> arrival;
  private @Nullable String id;
  private @Nullable PersonWait person;
  private @Nullable Secret linkToGive;
  private @Nullable Session session;
  private @Nullable RuntimeException failure;
  private boolean cancelled;

  /**
   * @param open opens the session, and tells its argument when it has asked a person
   * @param arrival describes the session once it is open
   */
  public PendingOpen(
      Function<Consumer<PersonWait>, Session> open, Function<Session, ObjectNode> arrival) {
    this.arrival = arrival;
    opener = THREADS.newThread(() -> run(open));
  }

  /**
   * Begins, and waits up to this long, or until there is a link that the agent must pass on.
   *
   * @return the session, if it has opened by then
   */
  public Optional<Session> begin(Duration wait) {
    opener.start();
    try {
      awaitNews(wait);
    } catch (InterruptedException e) {
      giveUp();
      throw Threads.interrupted("opening a session", e);
    }
    synchronized (this) {
      if (failure != null) {
        throw failure;
      }
      return Optional.ofNullable(session);
    }
  }

  /** That of the request to a person, if there is one when it is first asked for. */
  @Override
  public synchronized String id() {
    if (id == null) {
      id = person != null ? person.id() : "open-" + UUID.randomUUID();
    }
    return id;
  }

  @Override
  public synchronized boolean isOpening() {
    return session == null && failure == null && !cancelled;
  }

  @Override
  public ObjectNode status(Duration wait) {
    try {
      awaitNews(wait);
    } catch (InterruptedException e) {
      throw Threads.interrupted("waiting for a session to open", e);
    }
    Session opened;
    RuntimeException failed;
    PersonWait asked;
    synchronized (this) {
      if (cancelled) {
        return Ask.describe(HandoffStatus.CANCELLED, "It was withdrawn, and no session is open.");
      }
      opened = session;
      failed = failure;
      asked = person;
    }
    if (opened != null) {
      return Ask.describe(HandoffStatus.DONE, "The session is open and logged in.")
          .setAll(arrival.apply(opened));
    }
    return failed != null ? unanswered(asked, failed) : underWay(asked);
  }

  private static ObjectNode unanswered(@Nullable PersonWait asked, RuntimeException failure) {
    HandoffStatus status = asked == null ? HandoffStatus.DONE : asked.status();
    if (status.isOpen() || status == HandoffStatus.DONE) {
      throw failure;
    }
    return Ask.describe(status, "The person did not log in, so no session is open.");
  }

  private static ObjectNode underWay(@Nullable PersonWait asked) {
    String next = " Wait with handoff_status, which gives the session.";
    HandoffStatus status = asked == null ? HandoffStatus.DONE : asked.status();
    if (asked == null || !status.isOpen()) {
      return Ask.describe(HandoffStatus.WAITING, "The login is still under way." + next);
    }
    String how = asked instanceof TakeoverWait ? "by a link" : "in their own browser";
    return Ask.describe(status, "A person has been asked to log in, " + how + "." + next)
        .put("expiresAt", asked.expiresAt().toString());
  }

  @Override
  public synchronized Optional<Secret> takeLink() {
    Optional<Secret> link = Optional.ofNullable(linkToGive).filter(unused -> isOpening());
    linkToGive = null;
    return link;
  }

  @Override
  public void cancel() {
    PersonWait asked;
    synchronized (this) {
      if (!isOpening()) {
        return;
      }
      asked = person;
    }
    if (asked != null) {
      asked.cancel();
    }
    // A login that a person has already made is worth finishing.
    if (asked == null || asked.status() != HandoffStatus.DONE) {
      abandon();
      awaitUnwinding();
    }
  }

  /** An open that came next would otherwise join this one's login, and share its cancellation. */
  private void awaitUnwinding() {
    try {
      opener.join(UNWINDING_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void complete() {
    PersonWait asked;
    synchronized (this) {
      asked = person;
    }
    if (asked instanceof TakeoverWait takeover) {
      takeover.handoff().complete();
    } else {
      Ask.super.complete();
    }
  }

  @Override
  public synchronized void abandon() {
    if (isOpening()) {
      cancelled = true;
      opener.interrupt();
      notifyAll();
    }
  }

  /** The call was cancelled, so no one will hear of the session. A person at work may finish. */
  private void giveUp() {
    try {
      cancel();
    } catch (UsherException personHasIt) {
      // Their login is cached when they hand back, and only the session is closed.
    }
    Session opened;
    synchronized (this) {
      cancelled = true;
      opened = session;
    }
    if (opened != null) {
      opened.close();
    }
  }

  private synchronized void awaitNews(Duration wait) throws InterruptedException {
    long deadline = System.nanoTime() + wait.toNanos();
    while (isOpening() && linkToGive == null && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }

  private void run(Function<Consumer<PersonWait>, Session> open) {
    try {
      Session opened = open.apply(this::asked);
      if (!settle(opened, null)) {
        Thread.interrupted();
        opened.close();
      }
    } catch (RuntimeException e) {
      settle(null, e);
    } catch (Error e) {
      settle(null, new IllegalStateException("Opening a session failed", e));
    }
  }

  private void asked(PersonWait wait) {
    synchronized (this) {
      if (!cancelled) {
        person = wait;
        linkToGive = wait.link().orElse(null);
        notifyAll();
        return;
      }
    }
    Thread.interrupted();
    wait.cancel();
  }

  /** Returns whether anyone still wants it. */
  private synchronized boolean settle(@Nullable Session opened, @Nullable RuntimeException failed) {
    session = opened;
    failure = failed;
    notifyAll();
    return !cancelled;
  }
}
