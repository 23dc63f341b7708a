package dev.usher.tools;

import static dev.usher.tools.Tool.Type.FLAG;
import static dev.usher.tools.Tool.Type.INTEGER;
import static dev.usher.tools.Tool.Type.TEXT;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Response;
import com.microsoft.playwright.options.WaitForSelectorState;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.session.Session;
import java.util.List;
import java.util.Optional;

/** Moves between pages and tabs, and waits for a page to change. */
final class NavigationTools {
  private static final int MAX_TABS = 50;

  private final Sessions sessions;
  private final Reach reach;

  NavigationTools(Sessions sessions, Reach reach) {
    this.sessions = sessions;
    this.reach = reach;
  }

  List<Tool> tools() {
    return List.of(
        Sessions.tool("browser_navigate", "Loads a URL in the current tab.")
            .required("url", TEXT, "An http or https URL, or a path that starts with /.")
            .build(sessions.onAnyPage(this::navigate)),
        Tab.elementTool(
                "browser_wait", "Waits until an element or some text is visible, or is gone.")
            .optional("text", TEXT, "Text to wait for, in the element if one is given.")
            .optional("gone", FLAG, "Wait for it to disappear.")
            .optional(
                "waitSeconds",
                INTEGER,
                "How long to wait, up to " + UsherTools.MAX_WAIT_SECONDS + ".")
            .readOnly()
            .build(sessions.onPage(NavigationTools::await)),
        Sessions.tool(
                "browser_tabs",
                "Lists the tabs and popups, after selecting, opening or closing one.")
            .choice("action", List.of("list", "select", "new", "close"), "The default is list.")
            .optional("index", INTEGER, "The tab to select or close.")
            .build(sessions.onAnyPage(this::tabs)));
  }

  private ToolResult navigate(ToolCall call, Tab tab) {
    Response response = tab.page().navigate(reach.url(call.text("url"), tab.page().url()));
    reach.require(tab.page().url());
    ObjectNode result = Tab.place(tab.session());
    return ToolResult.json(response == null ? result : result.put("status", response.status()));
  }

  private static ToolResult await(ToolCall call, Tab tab) {
    Optional<String> text = call.optionalText("text");
    Locator target =
        tab.named(call)
            .map(element -> element.filter(new Locator.FilterOptions().setHasText(text.orElse(""))))
            .or(() -> text.map(tab.page()::getByText))
            .orElseThrow(
                () -> ToolCall.invalid("Give \"text\", \"selector\" or \"ref\" to wait for."));
    int seconds =
        call.amount("waitSeconds", (int) tab.timeout().toSeconds(), UsherTools.MAX_WAIT_SECONDS);
    Locator.WaitForOptions options =
        new Locator.WaitForOptions()
            .setState(
                call.flag("gone") ? WaitForSelectorState.HIDDEN : WaitForSelectorState.VISIBLE)
            // To Playwright, zero means forever.
            .setTimeout(Math.max(1, seconds) * 1000.0);
    return tab.act(
        () -> target.filter(new Locator.FilterOptions().setVisible(true)).first().waitFor(options));
  }

  private ToolResult tabs(ToolCall call, Tab tab) {
    Session session = tab.session();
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
    ObjectNode result = ToolJson.object();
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

  /** A tab that is stuck must still be listed, so that it can be closed. */
  private static String titleOrNone(Tab tab, Page page) {
    try {
      return tab.title(page);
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
