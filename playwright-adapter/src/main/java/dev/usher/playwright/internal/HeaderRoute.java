package dev.usher.playwright.internal;

import com.microsoft.playwright.APIResponse;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Route;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import java.util.Map;
import java.util.TreeMap;
import okhttp3.HttpUrl;

/**
 * Sends a routed request with a login's headers. Playwright would carry a header that a route adds
 * along a redirect to another site, so the request is made here, one hop at a time.
 */
final class HeaderRoute {
  private static final int MAX_HOPS = 20;

  private HeaderRoute() {}

  static void send(Route route, Map<String, Secret> extra) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.putAll(route.request().headers());
    extra.forEach((name, value) -> headers.put(name, value.reveal()));
    try {
      follow(route, new Route.FetchOptions().setHeaders(headers).setMaxRedirects(0));
    } catch (PlaywrightException e) {
      route.abort();
    }
  }

  private static void follow(Route route, Route.FetchOptions options) {
    HttpUrl url = HttpUrl.get(route.request().url());
    Origin own = Origin.of(url.toString());
    for (int hop = 0; hop < MAX_HOPS; hop++) {
      APIResponse response = route.fetch(options.setUrl(url.toString()));
      String location = response.status() / 100 == 3 ? response.headers().get("location") : null;
      HttpUrl next = location == null ? null : url.resolve(location);
      boolean repeatsMethod = response.status() >= 307 && !route.request().method().equals("GET");
      if (next == null || !Origin.of(next.toString()).equals(own)) {
        route.fulfill(new Route.FulfillOptions().setResponse(response));
        return;
      }
      if (route.request().isNavigationRequest() && !repeatsMethod) {
        // The address bar must move too, and a request that follows a redirect is not routed.
        route.fulfill(
            new Route.FulfillOptions()
                .setContentType("text/html")
                .setBody("")
                .setHeaders(Map.of("Refresh", "0;url=" + next)));
        return;
      }
      if (!repeatsMethod) {
        options.setMethod("GET").setPostData(new byte[0]);
      }
      url = next;
    }
    route.abort();
  }
}
