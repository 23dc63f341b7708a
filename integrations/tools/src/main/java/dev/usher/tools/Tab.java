package dev.usher.tools;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import dev.usher.ErrorCode;
import dev.usher.Registration;
import dev.usher.UsherException;
import dev.usher.secret.internal.Redactor;
import dev.usher.session.DialogEntry;
import dev.usher.session.Session;
import dev.usher.session.internal.SessionAccess;
import dev.usher.session.internal.assist.PageAssist;
import dev.usher.tools.internal.page.ActionWatch;
import dev.usher.tools.internal.page.ActionWatch.Patience;
import dev.usher.tools.internal.page.DialogAnswers;
import dev.usher.tools.internal.page.ElementFinder;
import dev.usher.tools.internal.page.Pause;
import dev.usher.tools.internal.page.SessionMemory;
import dev.usher.tools.internal.page.TabReader;
import dev.usher.tools.internal.page.TimeLimit;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A session's current tab, for the length of one call. */
record Tab(ToolCall call, Session session, SessionMemory memory, Bounds bounds)
    implements ToolPage {
  private static final int LONGEST_FIELD = 2_000;
  private static final int LONGEST_CHANGES = 2_400;
  private static final int MOST_DOWNLOADS_LISTED = 20;
  private static final String CRASHED =
      "This tab has crashed, and what was entered in it is lost. The login is not: call"
          + " browser_history with reload, or browser_navigate, to go on in a new tab.";

  /** What the host has set for every call. */
  record Bounds(Reach reach, Duration timeout, int maxCharacters) {}

  /** Starts a tool that works on one element. */
  static Tool.Builder elementTool(String name, String description) {
    return Sessions.tool(name, description).element();
  }

  @Override
  public Page page() {
    return session.page();
  }

  Redactor redactor() {
    return SessionAccess.of(session).redactor();
  }

  PageAssist assist() {
    return SessionAccess.of(session).assist();
  }

  TabReader reader() {
    Page page = page();
    assist().prepare(page, timeout());
    return new TabReader(page, redactor(), memory, bounds.reach()::require, timeout());
  }

  ElementFinder finder() {
    return new ElementFinder(reader());
  }

  Duration timeout() {
    return bounds.timeout();
  }

  /** The same tab, with another bound on its waits. */
  Tab within(Duration limit) {
    return new Tab(
        call, session, memory, new Bounds(bounds.reach(), limit, bounds.maxCharacters()));
  }

  double millis() {
    return (double) timeout().toMillis();
  }

  /** A dialog that the model has passed over would stall the page, so it is dismissed. */
  void makeReady() {
    memory.dialogs().answerOpen(assist(), false, null);
    assist().prepare(page(), timeout());
  }

  void refuseIfCrashed() {
    if (assist().hasCrashed(page())) {
      throw new UsherException(ErrorCode.CONFLICT, CRASHED);
    }
  }

  @Override
  public Locator element() {
    return element(call);
  }

  /** The element that a call, or one of its fields, names. */
  Locator element(ToolCall naming) {
    return named(naming, "ref", "selector")
        .orElseThrow(
            () -> ToolCall.invalid("Give \"ref\" from browser_snapshot, or \"selector\"."));
  }

  /** The element that the call names, if it names one. */
  Optional<Locator> named() {
    return named(call, "ref", "selector");
  }

  Optional<Locator> named(ToolCall naming, String refName, String selectorName) {
    naming.atMostOneOf(refName, selectorName);
    return naming
        .optionalText(refName)
        .map(finder()::requireRef)
        .or(() -> naming.optionalText(selectorName).map(finder()::awaitSelector));
  }

  /** The part of the page that a reading tool names. It does not wait for one. */
  Optional<Locator> part() {
    call.atMostOneOf("ref", "selector");
    return call.optionalText("selector").map(this::present).or(this::named);
  }

  private Locator present(String selector) {
    return finder()
        .bySelector(selector)
        .orElseThrow(
            () ->
                new UsherException(
                    ErrorCode.NOT_FOUND,
                    "Nothing matches that selector. Leave it out to see the whole page."));
  }

  @Override
  public String snapshot() {
    return reader().snapshot();
  }

  @Override
  public byte[] screenshot() {
    return reader().masked(masked -> masked.screenshot(false));
  }

  /** A tab's title, fit to show. */
  String title(Page which) {
    return shown(session, TimeLimit.get(timeout(), which::title));
  }

  @Override
  public ToolResult act(Runnable action) {
    return ToolResult.json(report(Patience.USUAL, result -> action.run()));
  }

  /**
   * Runs an action, waits for what it set going, and says what it caused.
   *
   * @param action may add fields of its own to the result
   */
  ObjectNode report(Patience patience, Consumer<ObjectNode> action) {
    return watch(patience, (fields, watch) -> action.accept(fields));
  }

  /** The same, for an action that needs to know what it has set going so far. */
  ObjectNode watch(Patience patience, BiConsumer<ObjectNode, ActionWatch> action) {
    ObjectNode fields = ToolJson.object();
    List<DialogEntry> dialogsBefore = session.dialogLog();
    try (ActionWatch watch = new ActionWatch(session, assist(), memory, timeout());
        Registration unused =
            memory
                .dialogs()
                .during(session.context(), assist(), SessionAccess.of(session).dialogPolicy())) {
      action.accept(fields, watch);
      describe(watch, call.wantsChanges() ? patience : Patience.BRIEF, fields);
    } catch (DialogAnswers.LeftOpen e) {
      fields.put("next", "The page waits. Answer its dialog with browser_dialog.");
    }
    ObjectNode result = place(session);
    List<DialogEntry> dialogs = session.dialogLog();
    if (!dialogs.equals(dialogsBefore)) {
      result.set("dialog", LogTools.describe(dialogs.get(dialogs.size() - 1)));
    }
    if (memory.downloads().hasNews()) {
      result.putArray("downloads").addAll(memory.downloads().news(MOST_DOWNLOADS_LISTED));
    }
    return result.setAll(fields);
  }

  private void describe(ActionWatch watch, Patience patience, ObjectNode fields) {
    ActionWatch.Settled settled = watch.settle(patience);
    if (watch.downloadBegan()) {
      Pause.until(timeout().dividedBy(2), () -> !memory.downloads().isBusy());
    }
    for (Page opened : watch.newTabs()) {
      fields
          .putObject("newTab")
          .put("index", session.tabs().indexOf(opened))
          .put("url", shown(session, opened.url()));
    }
    refuseIfCrashed();
    if (settled.loading()) {
      fields.put("loading", true);
    }
    if (call.wantsChanges()) {
      fields.put("changes", changes(settled.document()));
    }
  }

  /** The action has happened, so a page that cannot be read is no reason to report a failure. */
  private String changes(String document) {
    String unknown = "unknown: the page did not answer. Call browser_wait.";
    if (document.isEmpty()) {
      return unknown;
    }
    int size = Math.min(LONGEST_CHANGES, bounds.maxCharacters() / 2);
    try {
      return reader().changes(document, size);
    } catch (PlaywrightException e) {
      return unknown;
    } catch (UsherException e) {
      if (e.code() != ErrorCode.NOT_ALLOWED) {
        throw e;
      }
      return "not shown: " + e.getMessage();
    }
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

  /** Runs a user's handler, and takes out of its text every secret that the page holds or held. */
  ToolResult guard(Supplier<ToolResult> handler) {
    snapshot();
    ToolResult result = handler.get();
    if (result.isRedacted()) {
      return result;
    }
    if (!memory.dialogs().isOpen()) {
      snapshot();
    }
    return result.withText(text -> Excerpt.start(redactor().body(text), bounds.maxCharacters()));
  }
}
