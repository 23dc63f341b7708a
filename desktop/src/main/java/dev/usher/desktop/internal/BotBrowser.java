package dev.usher.desktop.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.Wiring;
import dev.usher.internal.Threads;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.session.internal.Attachment;
import dev.usher.session.internal.SessionAccess;
import dev.usher.session.internal.driver.launch.BrowserSource;
import dev.usher.session.internal.driver.router.SessionConnection;
import dev.usher.store.internal.StoreLock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A session on the bot's browser, whose fence follows the desktop's lease. It holds a lock while
 * the fence is down and lets go once it is up, which is the acknowledgement that a takeover waits
 * for.
 */
public final class BotBrowser {
  private static final Logger LOG = LoggerFactory.getLogger(BotBrowser.class);
  private static final ThreadFactory THREADS = Threads.named("desktop-browser");
  private static final Duration PACE = Duration.ofMillis(50);

  private static final Map<String, BotBrowser> OPEN_BY_RUN = new ConcurrentHashMap<>();

  private final DesktopLocks turns;
  private final StoreLock attached;
  private @Nullable StoreLock driving;
  private @Nullable SessionConnection link;

  private BotBrowser(DesktopLocks turns, StoreLock attached) {
    this.turns = turns;
    this.attached = attached;
  }

  public static Session open(
      DesktopLocks turns,
      SessionManager sessions,
      SessionOptions options,
      Supplier<Wiring> wiring) {
    StoreLock attached =
        turns
            .attachBrowser()
            .orElseThrow(
                () ->
                    new UsherException(
                        ErrorCode.CONFLICT,
                        "A session on the browser of " + turns.bot + " is open. Use or close it."));
    BotBrowser browser = new BotBrowser(turns, attached);
    try {
      browser.beginDriving();
      BrowserSource source = BrowserSource.overCdp(BrowserProcess.endpoint(turns.run), Map.of());
      return SessionAccess.get()
          .attach(
              sessions, new Attachment(source, browser::follow, browser::catchUp, wiring), options);
    } catch (RuntimeException e) {
      browser.detach();
      throw e;
    }
  }

  /** Lets this process's session back in at once, so that it works when a handoff's wait ends. */
  static void handedBack(DesktopLocks turns) {
    try {
      Optional.ofNullable(OPEN_BY_RUN.get(turns.run.id())).ifPresent(BotBrowser::catchUp);
    } catch (UsherException e) {
      LOG.debug("Left to the session's own thread", e);
    }
  }

  private synchronized void beginDriving() {
    StoreLock lock = turns.driveBrowser();
    try {
      turns.requireAgent();
    } catch (UsherException e) {
      lock.close();
      throw e;
    }
    driving = lock;
  }

  private synchronized void stopDriving() {
    if (driving != null) {
      driving.close();
      driving = null;
    }
  }

  private synchronized void follow(SessionConnection opened) {
    link = opened;
    OPEN_BY_RUN.put(turns.run.id(), this);
    THREADS.newThread(() -> watch(opened)).start();
    // At once, so that whoever closed the session can open another.
    var unused = opened.ended().thenRun(attached::close);
  }

  private void watch(SessionConnection opened) {
    try {
      while (opened.isOpen()) {
        catchUp();
        Thread.sleep(PACE.toMillis());
      }
    } catch (UsherException | InterruptedException e) {
      // A session that cannot be fenced must not stay in a browser that a person is about to use.
      LOG.warn("Closing the session on the browser of {}: {}", turns.bot, e.getMessage());
    } finally {
      detach();
    }
  }

  /** Runs before each of the agent's calls, and between them for those that are waiting. */
  private synchronized void catchUp() {
    SessionConnection opened = link;
    if (opened == null || !opened.isOpen()) {
      return;
    }
    boolean fenced = opened.fence().isUp();
    try {
      turns.requireAgent();
      if (fenced) {
        beginDriving();
        opened.fence().lower();
      }
    } catch (UsherException notTheAgents) {
      if (!fenced) {
        opened.fence().raise();
        stopDriving();
      }
    }
  }

  private synchronized void detach() {
    OPEN_BY_RUN.remove(turns.run.id(), this);
    if (link != null) {
      link.close();
    }
    stopDriving();
    attached.close();
  }
}
