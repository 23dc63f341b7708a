package dev.usher.selenium.internal;

import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.Cookie;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.chromium.HasCdp;

/** A driver's cookie jar. */
sealed interface DriverCookies {
  static DriverCookies of(WebDriver driver) {
    return hasCdp(driver) ? new WholeJar(driver) : new CurrentPage(driver);
  }

  /** By name, because a Firefox user need not have the jar that holds the interface. */
  private static boolean hasCdp(WebDriver driver) {
    try {
      return Class.forName("org.openqa.selenium.chromium.HasCdp").isInstance(driver);
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  /** Whether it reaches only the cookies of the page that the tab is on. */
  boolean needsPage();

  List<Cookie> read();

  void add(Cookie cookie);

  void remove(Cookie cookie);

  private static String domain(Cookie cookie) {
    return (cookie.hostOnly() ? "" : ".") + cookie.domain();
  }

  private static String sameSite(Cookie cookie) {
    String name = cookie.sameSite().name();
    return name.charAt(0) + name.substring(1).toLowerCase(Locale.ROOT);
  }

  /** Firefox reports None for a cookie that named nothing, and takes None back only if secure. */
  private static Cookie.SameSite sameSite(@Nullable Object name, boolean secure) {
    return name == null || (name.equals("None") && !secure)
        ? Cookie.SameSite.LAX
        : Cookie.SameSite.valueOf(name.toString().toUpperCase(Locale.ROOT));
  }

  /** What the WebDriver standard offers. */
  record CurrentPage(WebDriver driver) implements DriverCookies {
    @Override
    public boolean needsPage() {
      return true;
    }

    @Override
    public List<Cookie> read() {
      String host =
          Origin.parse(String.valueOf(driver.getCurrentUrl())).map(Origin::host).orElse("");
      return driver.manage().getCookies().stream()
          .filter(cookie -> !cookie.getName().isEmpty())
          .map(cookie -> convert(cookie, host))
          .toList();
    }

    private static Cookie convert(org.openqa.selenium.Cookie from, String host) {
      String domain = from.getDomain();
      Cookie.Builder cookie =
          Cookie.builder(from.getName(), Secret.of(from.getValue()), domain == null ? host : domain)
              .path(from.getPath())
              .httpOnly(from.isHttpOnly())
              .secure(from.isSecure())
              .sameSite(sameSite(from.getSameSite(), from.isSecure()));
      Date end = from.getExpiry();
      return end == null ? cookie.build() : cookie.expires(end.toInstant()).build();
    }

    @Override
    public void add(Cookie cookie) {
      write(cookie, cookie.expires().orElse(null));
    }

    /** Deleting by name would also take a namesake on another path. */
    @Override
    public void remove(Cookie cookie) {
      write(cookie, Instant.ofEpochSecond(1));
    }

    private void write(Cookie cookie, @Nullable Instant end) {
      driver
          .manage()
          .addCookie(
              new org.openqa.selenium.Cookie(
                  cookie.name(),
                  cookie.value().reveal(),
                  // A driver widens a cookie that names its domain to the subdomains.
                  cookie.hostOnly() ? null : domain(cookie),
                  cookie.path(),
                  end == null ? null : Date.from(end),
                  cookie.secure(),
                  cookie.httpOnly(),
                  sameSite(cookie)));
    }
  }

  /** Chrome's and Edge's drivers reach every cookie, wherever the tab is. */
  record WholeJar(WebDriver driver) implements DriverCookies {
    @Override
    public boolean needsPage() {
      return false;
    }

    private Map<String, Object> send(String command, Map<String, Object> arguments) {
      return ((HasCdp) driver).executeCdpCommand(command, arguments);
    }

    @Override
    public List<Cookie> read() {
      Object all = send("Network.getAllCookies", Map.of()).getOrDefault("cookies", List.of());
      return ((List<?>) all)
          .stream()
              .map(cookie -> (Map<?, ?>) cookie)
              .filter(cookie -> !"".equals(cookie.get("name")))
              .map(WholeJar::convert)
              .toList();
    }

    private static Cookie convert(Map<?, ?> from) {
      Secret value = Secret.of(String.valueOf(from.get("value")));
      Cookie.Builder cookie =
          Cookie.builder(
                  String.valueOf(from.get("name")), value, String.valueOf(from.get("domain")))
              .path(String.valueOf(from.get("path")))
              .httpOnly(Boolean.TRUE.equals(from.get("httpOnly")))
              .secure(Boolean.TRUE.equals(from.get("secure")))
              .sameSite(sameSite(from.get("sameSite"), Boolean.TRUE.equals(from.get("secure"))));
      if (from.get("expires") instanceof Number end && end.longValue() > 0) {
        cookie.expires(Instant.ofEpochSecond(end.longValue()));
      }
      if (from.get("partitionKey") instanceof Map<?, ?> key) {
        cookie.partition(
            new Cookie.Partition(
                String.valueOf(key.get("topLevelSite")),
                Boolean.TRUE.equals(key.get("hasCrossSiteAncestor"))));
      }
      return cookie.build();
    }

    @Override
    public void add(Cookie cookie) {
      Map<String, Object> fields = place(cookie);
      fields.put("value", cookie.value().reveal());
      fields.put("httpOnly", cookie.httpOnly());
      fields.put("secure", cookie.secure());
      fields.put("sameSite", sameSite(cookie));
      cookie.expires().ifPresent(end -> fields.put("expires", end.getEpochSecond()));
      send("Network.setCookie", fields);
    }

    @Override
    public void remove(Cookie cookie) {
      send("Network.deleteCookies", place(cookie));
    }

    private static Map<String, Object> place(Cookie cookie) {
      Map<String, Object> fields =
          new HashMap<>(
              Map.of("name", cookie.name(), "domain", domain(cookie), "path", cookie.path()));
      cookie
          .partition()
          .ifPresent(
              key ->
                  fields.put(
                      "partitionKey",
                      Map.of(
                          "topLevelSite", key.topLevelSite(),
                          "hasCrossSiteAncestor", key.crossSiteAncestor())));
      return fields;
    }
  }
}
