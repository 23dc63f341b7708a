package dev.usher.tools;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.internal.Redactor;
import dev.usher.session.DialogEntry;
import dev.usher.session.Session;
import dev.usher.session.internal.SessionAccess;
import dev.usher.session.internal.redact.MaskedPage;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A session's current tab, for the length of one call. */
record Tab(Session session, Page page, Duration timeout) {
  private static final Pattern REF = Pattern.compile("(?:\\[?ref=)?((?:f\\d+)?e\\d+)]?");
  private static final int LONGEST_FIELD = 2_000;

  /** Starts a tool that works on one element. */
  static Tool.Builder elementTool(String name, String description) {
    return Sessions.tool(name, description)
        .optional("ref", Tool.Type.TEXT, "An element's ref in the latest snapshot, such as e7.")
        .optional("selector", Tool.Type.TEXT, "A CSS or Playwright selector, instead of ref.");
  }

  Redactor redactor() {
    return SessionAccess.of(session).redactor();
  }

  MaskedPage masked() {
    return new MaskedPage(page, redactor());
  }

  double millis() {
    return (double) timeout.toMillis();
  }

  /** The element that the call names, if it names one. It need not exist. */
  Optional<Locator> named(ToolCall call) {
    Optional<String> ref = call.optionalText("ref");
    Optional<String> selector = call.optionalText("selector");
    if (ref.isPresent() && selector.isPresent()) {
      throw ToolCall.invalid("Give \"ref\" or \"selector\", not both.");
    }
    return ref.map(this::byRef).or(() -> selector.map(page::locator));
  }

  /** The element to act on. A stale ref fails at once, since it never comes back. */
  Locator element(ToolCall call) {
    Locator element =
        named(call)
            .orElseThrow(
                () -> ToolCall.invalid("Give \"ref\" from browser_snapshot, or \"selector\"."));
    if (call.optionalText("ref").isPresent() && !exists(element)) {
      throw new UsherException(
          ErrorCode.NOT_FOUND,
          "That ref is stale: the page has changed. Call browser_snapshot and use a ref from it.");
    }
    return element;
  }

  /** How many elements match now. */
  int count(Locator elements) {
    return TimeLimit.get(timeout, elements::count);
  }

  /** A tab's title, fit to show. */
  String title(Page which) {
    return shown(session, TimeLimit.get(timeout, which::title));
  }

  /** Runs an action, and reports where the session is now and any dialog that it met. */
  ToolResult act(Runnable action) {
    List<DialogEntry> before = session.dialogLog();
    action.run();
    ObjectNode result = place(session);
    List<DialogEntry> after = session.dialogLog();
    if (!after.equals(before)) {
      result.set("dialog", LogTools.describe(after.get(after.size() - 1)));
    }
    return ToolResult.json(result);
  }

  /** The session's id and URL, and the number of tabs if there are several. */
  static ObjectNode place(Session session) {
    ObjectNode place =
        ToolJson.object()
            .put("session", session.id())
            .put("url", shown(session, session.page().url()));
    int tabs = session.tabs().size();
    return tabs > 1 ? place.put("tabs", tabs) : place;
  }

  /** A URL or title from a page, redacted and then cut. */
  static String shown(Session session, String text) {
    return Excerpt.start(SessionAccess.of(session).redactor().text(text), LONGEST_FIELD);
  }

  private Locator byRef(String given) {
    Matcher ref = REF.matcher(given.strip());
    if (!ref.matches()) {
      throw ToolCall.invalid("A ref looks like e7 or f1e7. For anything else, use \"selector\".");
    }
    return MaskedPage.byRef(page, ref.group(1));
  }

  private boolean exists(Locator element) {
    try {
      return count(element) > 0;
    } catch (PlaywrightException frameIsGone) {
      return false;
    }
  }
}
