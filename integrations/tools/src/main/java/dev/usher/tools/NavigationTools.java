package dev.usher.tools;

import static dev.usher.tools.Tool.Type.FLAG;
import static dev.usher.tools.Tool.Type.INTEGER;
import static dev.usher.tools.Tool.Type.TEXT;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Response;
import com.microsoft.playwright.options.WaitUntilState;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.session.Session;
import dev.usher.session.internal.protocol.PlaywrightErrors;
import dev.usher.tools.internal.page.ActionWatch;
import dev.usher.tools.internal.page.ActionWatch.Patience;
import dev.usher.tools.internal.page.ElementFinder;
import dev.usher.tools.internal.page.Pause;
import dev.usher.tools.internal.page.TimeLimit;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Moves between pages and tabs, and waits for a page to change. */
final class NavigationTools {
  private static final int MAX_TABS = 50;

  /** Added to the longest wait, it is still less than a client allows for a call. */
  private static final Duration AFTER_A_WAIT = Duration.ofSeconds(5);

  private static final int SMALLEST_VIEW = 100;
  private static final int LARGEST_VIEW = 4_000;

  private final Sessions sessions;
  private final Reach reach;

  NavigationTools(Sessions sessions, Reach reach) {
    this.sessions = sessions;
    this.reach = reach;
  }

  List<Tool> tools() {
    return List.of(
        Sessions.tool("browser_navigate", "Loads a URL in the current tab, or downloads its file.")
            .required("url", TEXT, "An http or https URL, or a path that starts with /.")
            .reportsChanges()
            .build(sessions.onAnyPage(this::navigate)),
        Sessions.tool("browser_history", "Goes back or forward, or reloads.")
            .requiredChoice("action", List.of("back", "forward", "reload"))
            .reportsChanges()
            .build(sessions.onAnyPage(this::history)),
        Tab.elementTool(
                "browser_wait",
                "Waits until an element or some text shows, or is gone. With neither, until the"
                    + " page has loaded.")
            .optional("text", TEXT, "In the element, if one is given.")
            .optional("gone", FLAG, "")
            .optional("waitSeconds", INTEGER, "Up to " + UsherTools.MAX_WAIT_SECONDS + ".")
            .reportsChanges()
            .readOnly()
            .build(sessions.onPage(NavigationTools::await)),
        Sessions.tool(
                "browser_tabs",
                "Lists the tabs and popups, after selecting, opening or closing one.")
            .choice("action", List.of("list", "select", "new", "close"), "")
            .optional("index", INTEGER, "The tab to select or close.")
            .reportsChanges()
            .build(sessions.onAnyPage(this::tabs)),
        Sessions.tool("browser_resize", "Sets the size of the view, in CSS pixels.")
            .required("width", INTEGER, "")
            .required("height", INTEGER, "")
            .reportsChanges()
            .nonDestructive()
            .build(sessions.onPage(NavigationTools::resize)));
  }

  private ToolResult navigate(ToolCall call, Tab tab) {
    return goTo(reach.url(call.text("url"), tab.page().url()), tab);
  }

  private ToolResult goTo(String url, Tab tab) {
    Page old = tab.page();
    if (tab.assist().hasCrashed(old)) {
      tab.session().selectTab(tab.session().context().newPage());
      old.close();
      tab.makeReady();
    }
    Page.NavigateOptions options = new Page.NavigateOptions().setWaitUntil(WaitUntilState.COMMIT);
    return load(tab, () -> tab.page().navigate(url, options));
  }

  private ToolResult load(Tab tab, Supplier<@Nullable Response> navigation) {
    return ToolResult.json(
        tab.watch(
            Patience.USUAL,
            (result, watch) -> {
              try {
                Response response = navigation.get();
                reach.require(tab.page().url());
                if (response != null) {
                  result.put("status", response.status());
                }
              } catch (PlaywrightException e) {
                requireDownload(e, watch, tab);
              }
            }));
  }

  /** A navigation that turns into a download fails, and the download is reported just after. */
  private static void requireDownload(PlaywrightException failure, ActionWatch watch, Tab tab) {
    Duration wait = PlaywrightErrors.isDownload(failure) ? tab.timeout() : Duration.ZERO;
    if (!Pause.until(wait, watch::downloadBegan)) {
      throw failure;
    }
  }

  private ToolResult history(ToolCall call, Tab tab) {
    Page page = tab.page();
    String action = call.text("action");
    if (action.equals("reload")) {
      reach.require(page.url());
      return tab.assist().hasCrashed(page)
          ? goTo(reach.url(page.url(), ""), tab)
          : load(
              tab, () -> page.reload(new Page.ReloadOptions().setWaitUntil(WaitUntilState.COMMIT)));
    }
    tab.refuseIfCrashed();
    boolean back = action.equals("back");
    String url = tab.assist().historyEntry(page, back ? -1 : 1, tab.timeout());
    if (!url.startsWith("http")) {
      throw new UsherException(
          ErrorCode.NOT_FOUND, "This tab has no page to go " + action + " to. It has not moved.");
    }
    reach.require(url);
    return load(
        tab,
        () ->
            back
                ? page.goBack(new Page.GoBackOptions().setWaitUntil(WaitUntilState.COMMIT))
                : page.goForward(new Page.GoForwardOptions().setWaitUntil(WaitUntilState.COMMIT)));
  }

  private static ToolResult await(ToolCall call, Tab tab) {
    call.atMostOneOf("ref", "selector");
    int seconds =
        call.amount("waitSeconds", (int) tab.timeout().toSeconds(), UsherTools.MAX_WAIT_SECONDS);
    Duration limit =
        Duration.ofSeconds(Math.max(1, Math.min(seconds, UsherTools.MAX_WAIT_SECONDS)));
    if (!namesElement(call) && call.optionalText("text").isEmpty()) {
      if (call.flag("gone")) {
        throw ToolCall.invalid("Give \"text\", \"selector\" or \"ref\" to wait for.");
      }
      return ToolResult.json(tab.within(limit).report(Patience.LOADING, result -> {}));
    }
    return ToolResult.json(
        tab.within(Collections.min(List.of(tab.timeout(), AFTER_A_WAIT)))
            .report(
                Patience.BRIEF,
                result -> {
                  if (!Pause.until(limit, () -> shows(call, tab) != call.flag("gone"))) {
                    throw new UsherException(
                        ErrorCode.TIMED_OUT,
                        "It %s after %d s. Call browser_snapshot to see the page as it is now."
                            .formatted(
                                call.flag("gone") ? "was still there" : "had not appeared",
                                limit.toSeconds()));
                  }
                }));
  }

  private static boolean namesElement(ToolCall call) {
    return call.optionalText("ref").or(() -> call.optionalText("selector")).isPresent();
  }

  /** Text is sought in the masked snapshot: it sees what the model sees, and tests no secret. */
  private static boolean shows(ToolCall call, Tab tab) {
    ElementFinder finder = tab.finder();
    Optional<String> text = call.optionalText("text");
    if (!namesElement(call)) {
      return finder.reader().tree().shows(text.orElseThrow());
    }
    Optional<Locator> named =
        call.optionalText("ref")
            .flatMap(finder::byRef)
            .or(() -> call.optionalText("selector").flatMap(finder::bySelector));
    return named.filter(element -> finder.anyShows(element, text.orElse(""))).isPresent();
  }

  private static ToolResult resize(ToolCall call, Tab tab) {
    int width = call.integer("width", 0);
    int height = call.integer("height", 0);
    if (Math.min(width, height) < SMALLEST_VIEW || Math.max(width, height) > LARGEST_VIEW) {
      throw ToolCall.invalid(
          "The width and height must be from %d to %d.".formatted(SMALLEST_VIEW, LARGEST_VIEW));
    }
    return tab.act(
        () -> TimeLimit.run(tab.timeout(), () -> tab.page().setViewportSize(width, height)));
  }

  private ToolResult tabs(ToolCall call, Tab tab) {
    Session session = tab.session();
    Page before = session.page();
    switch (call.optionalText("action").orElse("list")) {
      case "select" -> session.selectTab(chosen(call, session));
      case "close" -> chosen(call, session).close();
      case "new" -> {
        if (session.tabs().size() >= MAX_TABS) {
          throw ToolCall.invalid("This session has " + MAX_TABS + " tabs. Close one first.");
        }
        session.selectTab(session.context().newPage());
      }
      default -> {}
    }
    Page current = session.page();
    boolean moved = !current.equals(before) && !tab.assist().hasCrashed(current);
    ObjectNode result =
        moved && call.wantsChanges()
            ? tab.report(Patience.LOADING, fields -> {}).remove(List.of("session", "url"))
            : ToolJson.object();
    ArrayNode list = result.putArray("tabs");
    for (Page page : session.tabs()) {
      int index = list.size();
      list.addObject()
          .put("index", index)
          .put("url", Tab.shown(session, page.url()))
          .put("title", reach.allows(page.url()) ? titleOrNone(tab, page) : "")
          .put("current", page.equals(current));
    }
    return ToolResult.json(result);
  }

  /** A tab that is stuck or has crashed must still be listed, so that it can be closed. */
  private static String titleOrNone(Tab tab, Page page) {
    try {
      return tab.assist().hasCrashed(page) ? "" : tab.title(page);
    } catch (UsherException e) {
      if (e.code() != ErrorCode.TIMED_OUT) {
        throw e;
      }
      return "";
    }
  }

  private static Page chosen(ToolCall call, Session session) {
    List<Page> tabs = session.tabs();
    int index = call.integer("index", -1);
    if (index < 0 || index >= tabs.size()) {
      throw ToolCall.invalid("Give \"index\", from 0 to " + (tabs.size() - 1) + ".");
    }
    return tabs.get(index);
  }
}
