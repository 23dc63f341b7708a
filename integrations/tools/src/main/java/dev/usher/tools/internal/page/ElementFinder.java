package dev.usher.tools.internal.page;

import com.microsoft.playwright.Frame;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.PlaywrightException;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.internal.Redactor;
import dev.usher.session.internal.redact.MaskedPage;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds what a ref or a selector names, in any frame that a snapshot would show. */
public record ElementFinder(TabReader reader) {
  private static final Pattern REF = Pattern.compile("(?:\\[?ref=|@)?((?:f\\d+)?e\\d+)]?");

  private static final int MOST_READ = 20;

  /** The ways in which a selector can test a field's value, a character at a time. */
  private static final Pattern PROBING =
      Pattern.compile(
          "(?i)\\[[\\s*|]*value\\s*[~|^$*]=|@\\s*(?:value|\\*)|attribute\\s*::|\\[[^]=]*(?:\\\\|/\\*)");

  /** The element with this ref, unless it is gone or hidden. */
  public Optional<Locator> byRef(String given) {
    Matcher ref = REF.matcher(given.strip());
    if (!ref.matches()) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT,
          "A ref looks like e7 or f1e7. For anything else, use \"selector\".");
    }
    Locator element = MaskedPage.byRef(reader.page(), ref.group(1));
    if (exists(element)) {
      return Optional.of(element);
    }
    // Playwright knows only the refs of its last snapshot, which may have been of one element, or
    // taken while this one was hidden.
    reader.snapshot();
    return Optional.of(element).filter(this::exists);
  }

  /** The same, for an action. A stale ref fails at once, since waiting seldom brings it back. */
  public Locator requireRef(String ref) {
    return byRef(ref)
        .orElseThrow(
            () ->
                new UsherException(
                    ErrorCode.NOT_FOUND,
                    "That ref is stale: its element is gone or hidden. Call browser_find or"
                        + " browser_snapshot, and use a ref from it."));
  }

  /** What matches now: in the page, or else in the first frame that has a match. */
  public Optional<Locator> bySelector(String selector) {
    if (PROBING.matcher(selector).find() && reader.snapshot().contains(Redactor.MASK)) {
      throw new UsherException(
          ErrorCode.NOT_ALLOWED,
          "A selector may not test values while the page holds a secret. Use a ref.");
    }
    Locator inPage = reader.page().locator(selector);
    if (count(inPage) > 0) {
      return Optional.of(inPage);
    }
    reader.checkOrigins();
    return reader.page().frames().stream()
        .filter(frame -> frame.parentFrame() != null && hasDocument(frame))
        .map(frame -> frame.locator(selector))
        .filter(this::exists)
        .findFirst();
  }

  /**
   * The same, for an action, which waits for a match. Hidden twins of the match are passed over.
   */
  public Locator awaitSelector(String selector) {
    if (!Pause.until(reader.limit(), () -> bySelector(selector).isPresent())) {
      throw new UsherException(
          ErrorCode.TIMED_OUT,
          "Nothing matched that selector in time, so nothing was done. Call browser_find or"
              + " browser_snapshot, and use a ref from it.");
    }
    Locator all = bySelector(selector).orElseGet(() -> reader.page().locator(selector));
    Locator visible = visible(all);
    return count(all) > 1 && count(visible) == 1 ? visible : all;
  }

  /** Whether one of these elements is visible, and shows this text, which may be empty. */
  public boolean anyShows(Locator elements, String text) {
    Locator visible = visible(elements);
    try {
      if (text.isEmpty()) {
        return count(visible) > 0;
      }
      // Text content narrows a long list. Only the masked snapshot decides.
      Locator likely =
          count(visible) > MOST_READ
              ? visible.filter(new Locator.FilterOptions().setHasText(text))
              : visible;
      return IntStream.range(0, Math.min(count(likely), MOST_READ))
          .anyMatch(at -> reader.tree(likely.nth(at)).shows(text));
    } catch (PlaywrightException goneMeanwhile) {
      return false;
    }
  }

  private static Locator visible(Locator all) {
    return all.filter(new Locator.FilterOptions().setVisible(true));
  }

  /** A lazy frame has none, and would never answer. */
  private static boolean hasDocument(Frame frame) {
    return !frame.url().isEmpty();
  }

  public boolean exists(Locator element) {
    try {
      return count(element) > 0;
    } catch (PlaywrightException frameIsGone) {
      return false;
    }
  }

  private int count(Locator elements) {
    return TimeLimit.get(reader.limit(), elements::count);
  }
}
