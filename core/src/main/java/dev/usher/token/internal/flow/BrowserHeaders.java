package dev.usher.token.internal.flow;

import dev.usher.net.Origin;
import dev.usher.token.Request;
import dev.usher.token.Response;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * The headers by which a browser says what it wants and where it comes from. It follows one
 * attempt, to know which page a browser would be on.
 */
final class BrowserHeaders {
  private static final String PAGE_TYPES =
      "text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,image/apng,*/*;q=0.8";
  private static final Pattern META_POLICY =
      Pattern.compile(
          "(?i)<meta(?=[^>]{0,200}name=[\"']?referrer)[^>]{0,200}content=[\"']?([a-z-]+)");
  private static final Pattern GRANT = Pattern.compile("(^|&)grant_type=|\"grant_type\"\\s*:");

  /** How far a request is from its page, from near to far. A redirect can only add to it. */
  private enum Distance {
    SAME_ORIGIN,
    SAME_SITE,
    CROSS_SITE
  }

  private final HttpUrl app;
  private @Nullable HttpUrl page;
  private String policy = "";
  private Distance distance = Distance.SAME_ORIGIN;
  private @Nullable Origin previous;
  private boolean leftByRedirect;

  BrowserHeaders(String app) {
    this.app = HttpUrl.get(app);
  }

  /** Notes an answer. An HTML page is where the next request comes from. */
  void received(Response response, boolean redirects) {
    if (redirects) {
      previous = Origin.of(response.url());
      return;
    }
    previous = null;
    if (response.header("Content-Type").orElse("").toLowerCase(Locale.ROOT).contains("html")) {
      page = HttpUrl.get(response.url());
      Matcher meta = META_POLICY.matcher(response.body());
      String named = meta.find() ? meta.group(1) : response.header("Referrer-Policy").orElse("");
      policy = named.replaceFirst(".*,", "").strip().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * The headers for the next request.
   *
   * @param loadsPage whether it is a navigation, and not a script's call
   * @param isRedirect whether the last answer led to it
   */
  Map<String, String> of(Request request, boolean loadsPage, boolean isRedirect) {
    Map<String, String> headers = new LinkedHashMap<>();
    headers.put("Accept", loadsPage ? PAGE_TYPES : "*/*");
    boolean posts = request.method().equals("POST");
    // Entra and others take an Origin at the token endpoint for a misconfigured client.
    if (posts ? !loadsPage && GRANT.matcher(request.body()).find() : !loadsPage) {
      return headers;
    }
    HttpUrl to = HttpUrl.get(request.url());
    // With no page seen, a form is taken to be on its action's site, and a script on the app's.
    HttpUrl from = page != null ? page : loadsPage ? to.resolve("/") : app;
    boolean isTyped = page == null && !posts;
    track(Objects.requireNonNull(from), to, isRedirect);
    String referer = isTyped ? "" : referer(from, to);
    if (posts) {
      headers.put(
          "Origin",
          leftByRedirect || (loadsPage && hidesOrigin(from, to))
              ? "null"
              : origin(from).toString());
    }
    headers.put("Referer", referer);
    if (loadsPage) {
      headers.put("Upgrade-Insecure-Requests", "1");
    }
    if (origin(to).isSecure()) {
      headers.put(
          "Sec-Fetch-Site",
          isTyped ? "none" : distance.name().toLowerCase(Locale.ROOT).replace('_', '-'));
      headers.put("Sec-Fetch-Mode", loadsPage ? "navigate" : "cors");
      headers.put("Sec-Fetch-Dest", loadsPage ? "document" : "empty");
    }
    return headers;
  }

  private void track(HttpUrl from, HttpUrl to, boolean isRedirect) {
    Distance now =
        origin(from).equals(origin(to))
            ? Distance.SAME_ORIGIN
            : CookieJar.site(from).equals(CookieJar.site(to))
                ? Distance.SAME_SITE
                : Distance.CROSS_SITE;
    distance = isRedirect && distance.compareTo(now) > 0 ? distance : now;
    leftByRedirect = isRedirect && (leftByRedirect || !origin(to).equals(previous));
  }

  private boolean hidesOrigin(HttpUrl from, HttpUrl to) {
    return policy.equals("no-referrer")
        || (policy.equals("same-origin") && !origin(from).equals(origin(to)));
  }

  /** Unlike a browser, it never gives another origin more than the page's origin. */
  private String referer(HttpUrl from, HttpUrl to) {
    if (hidesOrigin(from, to) || (from.isHttps() && !origin(to).isSecure())) {
      return "";
    }
    return distance == Distance.SAME_ORIGIN && !policy.matches("(strict-)?origin")
        ? from.newBuilder().username("").password("").fragment(null).toString()
        : origin(from) + "/";
  }

  private static Origin origin(HttpUrl url) {
    return Origin.of(url.toString());
  }
}
