package dev.usher.session.internal.supply;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.context.Device;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.driver.launch.BrowserSource;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Spreads sessions over remote browsers. One that could not be reached is tried again in the
 * background, so an open waits for it only when no other is left.
 */
public final class Fleet implements BrowserSupply {
  private static final Logger LOG = LoggerFactory.getLogger(Fleet.class);
  private static final Duration REST = Duration.ofSeconds(5);

  /** Longer than the limits of the steps inside, which give better messages. */
  private static final Duration REACHING = Duration.ofMinutes(3);

  private final Means means;
  private final List<Member> members;

  /** Its fields are guarded by the fleet. */
  private static final class Member {
    final String name;
    final WarmPool pool;
    int sessions;
    long lastTurn;
    @Nullable Instant failedAt;
    CompletableFuture<?> reaching = CompletableFuture.completedFuture(null);

    Member(String name, WarmPool pool) {
      this.name = name;
      this.pool = pool;
    }

    boolean isDown() {
      return failedAt != null;
    }
  }

  private long turns;

  /** A remote browser, and the name by which errors may call it. */
  public record Remote(String name, BrowserSource source) {}

  public Fleet(List<Remote> endpoints, Means means) {
    this.means = means;
    members =
        endpoints.stream()
            .map(endpoint -> new Member(endpoint.name(), means.share(endpoint.source())))
            .toList();
  }

  @Override
  public ContextSource contextSource() {
    return this::take;
  }

  private SessionContext take(Device device) {
    start();
    List<Member> untried = new ArrayList<>(members);
    List<String> failures = new ArrayList<>();
    while (!untried.isEmpty()) {
      Member member = reserve(untried);
      try {
        Futures.await(reach(member), REACHING, "connecting to " + member.name);
        SessionContext context = member.pool.take(device);
        context.onEnd(() -> vacate(member));
        return context;
      } catch (RuntimeException e) {
        vacate(member);
        if (!(e instanceof UsherException coded && coded.code() == ErrorCode.BROWSER_UNAVAILABLE)) {
          throw e;
        }
        failures.add(String.valueOf(e.getMessage()));
      }
    }
    throw new UsherException(
        ErrorCode.BROWSER_UNAVAILABLE, String.join("\n", failures.stream().distinct().toList()));
  }

  /** Counts the session at once, so that opens which run side by side are spread too. */
  private synchronized Member reserve(List<Member> untried) {
    Member best =
        Collections.min(
            untried,
            Comparator.comparing(Member::isDown)
                .thenComparingInt(member -> member.sessions)
                .thenComparingLong(member -> member.lastTurn));
    untried.remove(best);
    best.sessions++;
    best.lastTurn = ++turns;
    return best;
  }

  private synchronized void vacate(Member member) {
    member.sessions--;
  }

  /** Connects, in the background, to each endpoint that is not resting after a failure. */
  @Override
  public synchronized void start() {
    Instant rested = means.clock().instant().minus(REST);
    for (Member member : members) {
      if (member.failedAt == null || !member.failedAt.isAfter(rested)) {
        Futures.ignore(reach(member));
      }
    }
  }

  /** All who wait share one attempt, so a silent host costs them one timeout between them. */
  private synchronized CompletableFuture<?> reach(Member member) {
    if (member.reaching.isDone()) {
      member.reaching = CompletableFuture.runAsync(() -> connect(member), means.workers());
    }
    return member.reaching;
  }

  private void connect(Member member) {
    try {
      member.pool.start();
    } catch (UsherException e) {
      if (e.code() == ErrorCode.BROWSER_UNAVAILABLE) {
        failed(member, e);
      }
      throw e;
    }
    answered(member);
  }

  private synchronized void failed(Member member, UsherException failure) {
    if (!member.isDown() && members.size() > 1) {
      LOG.warn("{} It is skipped until it answers.", failure.getMessage());
    }
    member.failedAt = means.clock().instant();
  }

  private synchronized void answered(Member member) {
    if (member.isDown()) {
      LOG.info("The browser at {} answers again.", member.name);
    }
    member.failedAt = null;
  }

  @Override
  public synchronized void refill(Device device) {
    members.stream().filter(each -> !each.isDown()).forEach(each -> each.pool.refill(device));
  }
}
