package dev.usher.session.internal.login;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.microsoft.playwright.options.WaitUntilState;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.form.internal.Landmarks;
import dev.usher.form.internal.LoginProbe;
import dev.usher.form.internal.LoginProbe.Finding;
import dev.usher.internal.Threads;
import dev.usher.net.Origin;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.context.FrameOrigins;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.form.WatchedPages;
import dev.usher.session.internal.protocol.FrameHandle;
import dev.usher.session.internal.protocol.PlaywrightErrors;
import dev.usher.token.Account;
import dev.usher.token.FrontendAdapter;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An adapter's {@code loggedIn} and {@code loggedOut} markers, looked for in the current tab. It
 * works from any thread, and while the agent is fenced.
 */
public final class LoginCheck {
  /** What the markers say. */
  public enum Verdict {
    IN,
    OUT,
    /** Neither marker shows. */
    UNKNOWN
  }

  /**
   * With only {@code loggedOut} to go by, a page is logged in once it has stayed away this long.
   */
  private static final Duration QUIET = Duration.ofSeconds(1);

  /** A look that begins as the time runs out still gets this long. */
  private static final Duration LAST_LOOK = Duration.ofSeconds(3);

  private static final Duration SLOWEST_POLL = Duration.ofMillis(200);

  private final FrontendAdapter adapter;
  private final Optional<String> loggedIn;
  private final Optional<String> loggedOut;

  /** Set if the app has a form and no {@code loggedOut}: a page is then judged by what it asks. */
  private final @Nullable Account probed;

  public LoginCheck(FrontendAdapter adapter) {
    this(adapter, null);
  }

  public LoginCheck(Account account) {
    this(account.env().adapter(), account);
  }

  private LoginCheck(FrontendAdapter adapter, @Nullable Account account) {
    this.adapter = adapter;
    loggedIn = adapter.loggedIn();
    loggedOut = adapter.loggedOut();
    probed =
        account != null && loggedOut.isEmpty() && adapter.form(account).isPresent()
            ? account
            : null;
  }

  boolean probes() {
    return probed != null;
  }

  /** Loads a page by the given means, and waits until it shows whether it is logged in. */
  Verdict load(
      SessionContext context,
      String url,
      Landmarks landmarks,
      Consumer<WaitUntilState> navigate,
      Duration timeout) {
    if (probed == null) {
      navigate.accept(knowsLoggedIn() ? WaitUntilState.DOMCONTENTLOADED : WaitUntilState.LOAD);
      return await(context, timeout);
    }
    try (WatchedPages pages = new WatchedPages(context)) {
      navigate.accept(WaitUntilState.DOMCONTENTLOADED);
      LoginProbe probe = LoginProbe.of(pages, probed, landmarks);
      return knowsLoggedIn()
          ? awaitMarkerOrForm(context, () -> probe.look(url), timeout)
          : Verdict.valueOf(probe.await(url, timeout).name());
    }
  }

  private Verdict awaitMarkerOrForm(
      SessionContext context, Supplier<Finding> probe, Duration timeout) {
    long start = System.nanoTime();
    Verdict verdict = await(context, timeout.compareTo(QUIET) < 0 ? timeout : QUIET);
    while (verdict == Verdict.UNKNOWN && System.nanoTime() - start < timeout.toNanos()) {
      boolean asksForLogin = probe.get() == Finding.OUT;
      verdict = look(context, LAST_LOOK);
      if (verdict == Verdict.UNKNOWN && asksForLogin) {
        return Verdict.OUT;
      }
    }
    return verdict;
  }

  /** Whether a context that is no session's is logged in at a URL. */
  boolean holdsAt(SessionContext context, String url, Landmarks landmarks, Duration timeout) {
    context.playwright().setDefaultTimeout((double) timeout.toMillis());
    return load(context, url, landmarks, until -> context.navigate(url, until), timeout)
        == Verdict.IN;
  }

  public boolean exists() {
    return knowsLoggedIn() || knowsLoggedOut();
  }

  boolean knowsLoggedIn() {
    return loggedIn.isPresent();
  }

  boolean knowsLoggedOut() {
    return loggedOut.isPresent();
  }

  /** Waits for either marker. */
  Verdict await(SessionContext context, Duration timeout) {
    return await(context, timeout, true);
  }

  /** Waits through a login form that is on its way out, as one is just after it was submitted. */
  public Verdict awaitLoggedIn(SessionContext context, Duration timeout) {
    if (probed != null && !knowsLoggedIn()) {
      try (WatchedPages pages = new WatchedPages(context)) {
        // No page was asked for, so one that asks for anything is part of the login.
        Verdict verdict =
            Verdict.valueOf(LoginProbe.of(pages, probed, Landmarks.NONE).await("", timeout).name());
        boolean isBack =
            context
                .currentFrame()
                .flatMap(FrameOrigins::originOf)
                .equals(Origin.parse(probed.env().app()));
        return verdict == Verdict.IN && !isBack ? Verdict.OUT : verdict;
      }
    }
    return await(context, timeout, false);
  }

  private Verdict await(SessionContext context, Duration timeout, boolean outIsFinal) {
    long start = System.nanoTime();
    MarkerWatch watch = new MarkerWatch(adapter, context);
    Duration watched = knowsLoggedIn() || timeout.compareTo(QUIET) < 0 ? timeout : QUIET;
    while (exists()) {
      if (watch.seesLoggedIn(watched.minusNanos(System.nanoTime() - start))) {
        return Verdict.IN;
      }
      Duration left = timeout.minusNanos(System.nanoTime() - start);
      Verdict verdict = look(context, left.compareTo(LAST_LOOK) > 0 ? left : LAST_LOOK);
      Duration waited = Duration.ofNanos(System.nanoTime() - start);
      if (verdict == Verdict.UNKNOWN && !knowsLoggedIn() && waited.compareTo(QUIET) >= 0) {
        return Verdict.IN;
      }
      if (verdict == Verdict.IN
          || (verdict == Verdict.OUT && outIsFinal)
          || waited.compareTo(timeout) >= 0) {
        return verdict;
      }
      // Playwright's own waits back off to half a second, which would be most of a fast open.
      pause(Math.min(SLOWEST_POLL.toMillis(), 5 + waited.toMillis() / 10));
    }
    return Verdict.IN;
  }

  /** Whether a page that has settled shows as logged in now. */
  boolean showsLoggedIn(SessionContext context) {
    Verdict verdict = await(context, Duration.ZERO);
    return verdict == Verdict.IN || (verdict == Verdict.UNKNOWN && !knowsLoggedIn());
  }

  /** The same for any tab, at one look. */
  boolean showsLoggedIn(SessionContext context, FrameHandle tab) {
    return knowsLoggedIn()
        ? shows(context, tab, loggedIn, LAST_LOOK)
        : !shows(context, tab, loggedOut, LAST_LOOK);
  }

  /** Whether the page shows as logged out now. One that is plainly logged in costs little. */
  boolean showsLoggedOut(SessionContext context, Duration timeout) {
    return !new MarkerWatch(adapter, context).seesLoggedIn(Duration.ZERO)
        && look(context, timeout) == Verdict.OUT;
  }

  /** What shows now. If both do, as on a page with a password form, it is logged in. */
  private Verdict look(SessionContext context, Duration timeout) {
    Optional<FrameHandle> frame = context.currentFrame();
    if (frame.isPresent() && shows(context, frame.get(), loggedIn, timeout)) {
      return Verdict.IN;
    }
    if (frame.isPresent() && shows(context, frame.get(), loggedOut, timeout)) {
      return Verdict.OUT;
    }
    context.checkOpen();
    return Verdict.UNKNOWN;
  }

  private boolean shows(
      SessionContext context, FrameHandle frame, Optional<String> marker, Duration timeout) {
    if (marker.isEmpty()) {
      return false;
    }
    try {
      return Futures.await(frame.showsAny(marker.get()), timeout, "checking the login");
    } catch (UsherException e) {
      context.checkOpen();
      if (e.code() == ErrorCode.INTERRUPTED) {
        throw e;
      }
      if (PlaywrightErrors.isBadSelector(e)) {
        throw new UsherException(
            ErrorCode.INVALID_CONFIG,
            "The marker %s of adapter %s is not a Playwright selector. Correct it."
                .formatted(marker.get(), adapter.name()),
            e);
      }
      // The page is busy, or between documents.
      return false;
    }
  }

  /** The error for a page that should have been logged in. Its query is left out. */
  UsherException failure(Verdict verdict, SessionContext context, Account account) {
    String page =
        context.currentFrame().map(frame -> frame.url().split("[?#;]", 2)[0]).orElse("The page");
    if (probed != null && (verdict == Verdict.OUT || !knowsLoggedIn())) {
      return new UsherException(
          ErrorCode.NOT_LOGGED_IN,
          "%s is not logged in as %s: %s"
              .formatted(
                  page,
                  account,
                  verdict == Verdict.OUT
                      ? "it asks for a login. If it does so for this user too, skip the check with --no-wait or waitForLogin(false)."
                      : "it did not finish loading. Raise the timeout."));
    }
    String finding =
        verdict == Verdict.OUT
            ? "it shows the loggedOut marker %s. If this user may see that page, check the adapter with `usher check`."
                .formatted(loggedOut.orElse(""))
            : "the loggedIn marker %s did not appear.".formatted(loggedIn.orElse(""))
                + " If this page has no such marker, skip the check with --no-wait or waitForLogin(false).";
    return new UsherException(
        ErrorCode.NOT_LOGGED_IN, "%s is not logged in as %s: %s".formatted(page, account, finding));
  }

  private static void pause(long millis) {
    try {
      MILLISECONDS.sleep(millis);
    } catch (InterruptedException e) {
      throw Threads.interrupted("waiting for the page to show as logged in", e);
    }
  }
}
