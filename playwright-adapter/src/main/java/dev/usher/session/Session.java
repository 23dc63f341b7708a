package dev.usher.session;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import dev.usher.handoff.Surface;
import dev.usher.net.Origin;
import dev.usher.share.SharedLogin;
import dev.usher.state.BrowserState;
import dev.usher.token.Account;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A browser context with its own tabs, cookies, storage and logs. Only Usher implements it.
 *
 * <p>Playwright's objects serve one thread at a time, any thread. Threads that share a session go
 * through {@link #call}, which queues them. Closing, the logs and a takeover never queue.
 *
 * <p>While a person has the session, whatever reads or drives the browser fails with {@code
 * human_has_control}, also on a {@code Page} that was kept. Once the session has ended, it fails
 * with {@code session_closed}, or {@code browser_unavailable} if the browser died.
 */
public interface Session extends Surface, AutoCloseable {
  /** The name from {@link SessionOptions.Builder#id}, or a generated one. It is no secret. */
  @Override
  String id();

  /** The owner from {@link SessionOptions.Builder#owner}. */
  Optional<String> owner();

  /** The account that it was opened for, unless it has no login. */
  Optional<Account> account();

  /**
   * The current tab: the first, or the last one given to {@link #selectTab}. When that closes, the
   * newest tab takes its place, or a blank one if none is left.
   */
  Page page();

  /** Playwright's context. Close the session, not this. */
  BrowserContext context();

  /** The open tabs, popups included, oldest first. */
  List<Page> tabs();

  /**
   * Makes a tab the current one.
   *
   * @throws dev.usher.UsherException {@code not_found} if it is not an open tab of this session
   */
  void selectTab(Page tab);

  /** Works on the current tab once earlier callers have finished. Calls may nest. */
  <T extends @Nullable Object> T call(Function<Page, T> work);

  /** Like {@link #call}, for work with no result. */
  void run(Consumer<Page> work);

  /**
   * Puts state into the browser, once: a page that removes it does not get it back. Cookies and
   * headers apply from the next request. Storage is written now if a tab is on its origin, and
   * otherwise before the first script of the next tab that goes there. Nothing is reloaded.
   *
   * @throws dev.usher.UsherException {@code conflict} if a page blocks an IndexedDB upgrade, or
   *     {@code invalid_argument} naming what the browser refused
   */
  void inject(BrowserState state);

  /** Reads every cookie, and the storage of every origin that a tab has been on. */
  Capture capture();

  /** Reads these origins' cookies and storage, and lists the other origins as left out. */
  Capture capture(Collection<Origin> origins);

  /**
   * Moves the session to a new context with other options, such as another proxy, user agent or
   * time zone. It keeps its id, owner, state, logs and trace, and returns to the current tab's URL.
   * {@link #page()} is then a new page, and the old ones fail with {@code session_closed}. Other
   * tabs, and routes and listeners, are not carried over.
   *
   * @param change edits a copy of the session's options
   * @throws dev.usher.UsherException {@code unreachable} if the URL does not load in the new
   *     context. After any other failure the session is still in the old one.
   */
  void recreate(Consumer<SessionOptions.Builder> change);

  /**
   * Takes on a login that a person shared from their own browser. The session is {@link #recreate
   * recreated} with that state and the person's user agent, language, time zone and proxy.
   *
   * <p>If the login covers the app of the session's account, the app is opened and checked, the
   * person is told the result, and a login that works is cached for that account. Otherwise the
   * current page, or else the login's first origin, is loaded, and reporting is up to the caller.
   *
   * @throws dev.usher.UsherException {@code not_logged_in} if the check fails
   */
  void load(SharedLogin login);

  /** Sets how dialogs are answered from now on. */
  void answerDialogs(DialogPolicy policy);

  /** The newest console messages and uncaught errors of every tab, oldest first. */
  List<ConsoleEntry> consoleLog();

  /** The newest requests of every tab, oldest first. */
  List<NetworkEntry> networkLog();

  /** The newest dialogs of every tab, oldest first. */
  List<DialogEntry> dialogLog();

  /**
   * Starts a Playwright trace with snapshots and screenshots. It pauses while a person has the
   * session. A trace started on {@link #context()} instead is Playwright's own, and not redacted.
   *
   * @throws dev.usher.UsherException {@code conflict} if one is being recorded
   */
  void startTracing();

  /**
   * Ends the trace and writes it with secrets removed. Screenshots are not redacted.
   *
   * @throws dev.usher.UsherException {@code conflict} if none is being recorded, or {@code
   *     io_error}, after which the trace can still be saved elsewhere
   */
  void stopTracing(Path file);

  /** Whether a trace has been started and not saved. */
  boolean isTracing();

  /**
   * Whether it is {@linkplain SessionManager.Builder#parkAfter parked}, so that its next use loads
   * its tabs again. Asking does not bring it back.
   */
  default boolean isParked() {
    return false;
  }

  /** Whether it has ended: closed, cleaned up when idle, or lost with its browser. */
  boolean isClosed();

  /**
   * Ends the session, from any thread, even while a person has it. Calls in flight fail with {@code
   * session_closed}. Closing twice is harmless.
   */
  @Override
  void close();
}
