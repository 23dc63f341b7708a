package dev.usher.cli.internal.browser;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Route;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.session.internal.Attachment;
import dev.usher.session.internal.SessionAccess;
import dev.usher.session.internal.driver.launch.BrowserSource;
import dev.usher.state.BrowserState;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Map;

/** Adds state to the profile of a running Chrome, without a request to any site. */
final class StateLoader {
  private StateLoader() {}

  static void load(SessionManager sessions, URI endpoint, BrowserState state) {
    Attachment chrome =
        new Attachment(
            BrowserSource.overCdp(endpoint, Map.of()),
            link -> {},
            () -> {},
            () -> {
              throw new IllegalStateException("The shared Chrome is never handed off.");
            });
    try (Session session =
        SessionAccess.get().attach(sessions, chrome, SessionOptions.defaults())) {
      // Storage is written only where a tab is, and this process is gone before a driver opens one.
      Map<Origin, Page> tabs = new LinkedHashMap<>();
      state.origins().forEach(origin -> tabs.put(origin, blankTab(session, origin)));
      session.inject(state);
      // sessionStorage lasts only as long as its tab.
      tabs.forEach(
          (origin, tab) -> {
            if (state.sessionStorage(origin).isEmpty()) {
              tab.close();
            }
          });
    } catch (PlaywrightException e) {
      throw new UsherException(
          ErrorCode.BROWSER_UNAVAILABLE, "The shared Chrome would not open a tab. Restart it.", e);
    }
  }

  private static Page blankTab(Session session, Origin origin) {
    Page tab = session.context().newPage();
    tab.route(
        url -> true,
        route ->
            route.fulfill(new Route.FulfillOptions().setContentType("text/plain").setBody(" ")));
    tab.navigate(origin + "/robots.txt");
    return tab;
  }
}
