package dev.usher.desktop.internal;

import dev.usher.ErrorCode;
import dev.usher.Registration;
import dev.usher.UsherException;
import dev.usher.desktop.internal.host.Lifecycle;
import dev.usher.handoff.internal.SurfaceControl;
import dev.usher.handoff.internal.view.LiveView;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.internal.Threads;
import dev.usher.net.Origin;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;

/** One run of a desktop, as a {@code HandoffClient} in any process fences and shows it. */
public final class DesktopSurface implements SurfaceControl {
  private static final ThreadFactory THREADS = Threads.named("desktop-watch");
  private static final Duration PACE = Duration.ofMillis(250);

  private final DesktopLocks turns;
  private volatile boolean fencedHere;

  public DesktopSurface(DesktopLocks turns) {
    this.turns = turns;
  }

  @Override
  public String tenant() {
    return turns.tenant;
  }

  @Override
  public Optional<Description> describe() {
    return ListedBot.describe(turns.bot, turns.run.botFolder());
  }

  @Override
  public Optional<String> sharedKey() {
    return Optional.of(turns.run.id());
  }

  @Override
  public void fence() {
    if (turns.lease().read().claims() > 1) {
      throw new UsherException(
          ErrorCode.CONFLICT,
          "Another handoff has the desktop of %s. Wait for it, or run: usher screen release"
              .formatted(turns.bot));
    }
    fencedHere = true;
    try {
      turns.awaitAgents();
      if (!turns.run.isAlive()) {
        throw new UsherException(
            ErrorCode.SESSION_CLOSED, "The desktop of " + turns.bot + " has stopped.");
      }
    } catch (RuntimeException e) {
      fencedHere = false;
      throw e;
    }
  }

  @Override
  public void unfence() {
    fencedHere = false;
    BotBrowser.handedBack(turns);
  }

  @Override
  public LiveView show(Consumer<ViewUpdate> sink) {
    return DesktopView.open(turns, () -> fencedHere, sink);
  }

  @Override
  public Optional<Origin> site() {
    return Optional.empty();
  }

  @Override
  public boolean stagedPageOpen() {
    return turns.run.isAlive();
  }

  @Override
  public Optional<Boolean> loggedIn() {
    return Optional.empty();
  }

  @Override
  public void close() {
    Lifecycle.end(turns.run);
  }

  @Override
  public Registration onClose(Runnable action) {
    // The desktop may be another process's child, so its end can only be polled for.
    Thread watcher =
        THREADS.newThread(
            () -> {
              try {
                while (turns.run.isAlive()) {
                  Thread.sleep(PACE.toMillis());
                }
                action.run();
              } catch (InterruptedException unregistered) {
                Thread.currentThread().interrupt();
              }
            });
    watcher.start();
    return watcher::interrupt;
  }
}
