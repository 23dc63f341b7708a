package dev.usher.borrowed.internal;

import dev.usher.form.internal.LoginBrowser;
import dev.usher.net.Origin;
import dev.usher.state.BrowserState;
import dev.usher.state.Omission;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** One tab of the caller's browser. It is used only while the caller waits for a login. */
public interface BorrowedBrowser {
  /** Removes the cookies and storage of these origins. It may leave the tab anywhere. */
  void clear(Set<Origin> origins);

  /**
   * Adds state to what the browser has. It may leave the tab anywhere.
   *
   * @param origins the origins that the state's cookies are for
   * @return what this browser cannot carry
   */
  List<Omission> write(BrowserState state, Set<Origin> origins);

  /** All cookies that can be reached, and at least the storage of the tab's origin. */
  BrowserState read();

  /** Lends the tab, and the popups that it opens, to the form engine. */
  <T> T withPages(Function<LoginBrowser, T> work);

  /** Loads a URL, or fails with {@code unreachable}. */
  void visit(String url);

  /** Whether a Playwright selector matches something visible. False between documents. */
  boolean shows(String selector);

  String url();

  String userAgent();

  /** Waits, and lets the driver deliver its events meanwhile. */
  void pause(Duration time);
}
