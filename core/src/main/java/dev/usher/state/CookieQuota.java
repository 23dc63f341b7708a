package dev.usher.state;

import dev.usher.internal.WebUrls;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;

/** Given too many cookies for one site, Chromium throws out dozens and says nothing. */
final class CookieQuota {
  private static final int PER_SITE = 180;

  private CookieQuota() {}

  /**
   * Those that do not fit. A login is mostly in an HttpOnly cookie, so such ones are kept first.
   */
  static List<Cookie> surplus(Collection<Cookie> cookies) {
    if (cookies.size() <= PER_SITE) {
      return List.of();
    }
    return cookies.stream()
        .collect(
            Collectors.groupingBy(
                it -> List.of(site(it), it.partition()), LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .flatMap(
            same -> same.stream().sorted(Comparator.comparing(it -> !it.httpOnly())).skip(PER_SITE))
        .toList();
  }

  private static String site(Cookie cookie) {
    return WebUrls.parse("http://" + cookie.domain())
        .map(HttpUrl::topPrivateDomain)
        .orElse(cookie.domain());
  }
}
