package dev.usher.token.internal.flow;

import dev.usher.internal.CookieLimits;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;

/**
 * One attempt's cookies, kept and sent as Chromium would. Unlike OkHttp's and the JDK's jars, it
 * sends {@code Secure} cookies to http loopback, and returns any value byte for byte.
 */
public final class CookieJar {
  private static final Pattern PAIR = Pattern.compile("([^=;]*)=([^;]*)(.*)", Pattern.DOTALL);
  private static final Pattern MAX_AGE = Pattern.compile("(?i);\\s*max-age\\s*=\\s*(\\d{1,18})");
  private static final Pattern PARTITIONED = Pattern.compile("(?i);\\s*partitioned\\s*(;|$)");
  private static final Pattern SAME_SITE = Pattern.compile("(?i).*;\\s*samesite\\s*=\\s*(\\w*).*");
  private static final Duration LONGEST_LIFE = Duration.ofDays(400);

  private final BrowserState.Builder jar = BrowserState.builder();
  private final String app;
  private final Clock clock;

  CookieJar(List<Cookie> cookies, String app, Clock clock) {
    cookies.forEach(jar::cookie);
    this.app = app;
    this.clock = clock;
  }

  /** Those that have not expired. A server deletes a cookie by replacing it with one that has. */
  List<Cookie> cookies() {
    Instant now = clock.instant();
    return jar.build().cookies().stream()
        .filter(cookie -> cookie.expires().map(now::isBefore).orElse(true))
        .toList();
  }

  /** The value of the {@code Cookie} header for a request, which may be empty. */
  String header(HttpUrl url) {
    Origin origin = Origin.of(url.toString());
    return cookies().stream()
        .filter(cookie -> cookie.covers(origin) && isUnder(url.encodedPath(), cookie.path()))
        .filter(cookie -> !cookie.secure() || origin.isSecure())
        .sorted(Comparator.comparingInt(cookie -> -cookie.path().length()))
        .map(cookie -> cookie.name() + "=" + cookie.value().reveal())
        .collect(Collectors.joining("; "));
  }

  private static boolean isUnder(String path, String scope) {
    return path.equals(scope) || path.startsWith(scope.endsWith("/") ? scope : scope + "/");
  }

  /** Takes a {@code Set-Cookie} header, unless a browser would ignore it. */
  void accept(HttpUrl url, String setCookie) {
    Matcher pair = PAIR.matcher(setCookie);
    if (!pair.matches()) {
      return;
    }
    String attributes = pair.group(3);
    // OkHttp reads the attributes and knows the public suffixes, but refuses values beyond ASCII.
    okhttp3.Cookie parsed = okhttp3.Cookie.parse(url, pair.group(1) + "=" + attributes);
    String value = pair.group(2).replaceAll("^[ \t]+|[ \t]+$", "");
    if (parsed == null
        || !isAllowed(parsed, sameSite(attributes), url)
        || CookieLimits.objection(parsed.name(), value, parsed.path()).isPresent()) {
      return;
    }
    boolean hostOnly = parsed.hostOnly() || url.topPrivateDomain() == null;
    String domain = hostOnly ? url.host() : "." + parsed.domain();
    Cookie.Builder cookie =
        Cookie.builder(parsed.name(), Secret.of(value), domain)
            .path(parsed.path())
            .httpOnly(parsed.httpOnly())
            .secure(parsed.secure())
            .sameSite(sameSite(attributes));
    expiry(parsed, attributes).ifPresent(cookie::expires);
    if (parsed.secure() && PARTITIONED.matcher(attributes).find()) {
      String top = site(HttpUrl.get(app));
      cookie.partition(new Cookie.Partition(top, !top.equals(site(url))));
    }
    jar.cookie(cookie.build());
  }

  private static boolean isAllowed(okhttp3.Cookie cookie, Cookie.SameSite sameSite, HttpUrl url) {
    String name = cookie.name().toLowerCase(Locale.ROOT);
    if (name.startsWith("__host-") && !(cookie.hostOnly() && cookie.path().equals("/"))) {
      return false;
    }
    boolean mustBeSecure =
        name.startsWith("__host-")
            || name.startsWith("__secure-")
            || sameSite == Cookie.SameSite.NONE;
    return cookie.secure() ? Origin.of(url.toString()).isSecure() : !mustBeSecure;
  }

  private static Cookie.SameSite sameSite(String attributes) {
    Matcher given = SAME_SITE.matcher(attributes);
    return switch ((given.matches() ? given.group(1) : "").toLowerCase(Locale.ROOT)) {
      case "strict" -> Cookie.SameSite.STRICT;
      case "none" -> Cookie.SameSite.NONE;
      default -> Cookie.SameSite.LAX;
    };
  }

  private Optional<Instant> expiry(okhttp3.Cookie cookie, String attributes) {
    if (!cookie.persistent()) {
      return Optional.empty();
    }
    Matcher maxAge = MAX_AGE.matcher(attributes);
    long now = clock.millis();
    long longest = LONGEST_LIFE.toSeconds();
    long end =
        maxAge.find()
            ? now + Math.min(Long.parseLong(maxAge.group(1)), longest) * 1000
            : Math.min(cookie.expiresAt(), now + longest * 1000);
    return Optional.of(Instant.ofEpochMilli(Math.max(0, end)));
  }

  static String site(HttpUrl url) {
    return url.scheme() + "://" + Objects.requireNonNullElse(url.topPrivateDomain(), url.host());
  }
}
