package dev.usher.session;

import java.time.DateTimeException;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.options.Proxy;
import dev.usher.net.ProxyServer;
import dev.usher.secret.Secret;
import dev.usher.token.internal.Client;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The options that are fixed when a browser context is made. Equal devices are interchangeable. */
record Device(
    @Nullable String userAgent,
    int width,
    int height,
    @Nullable Locale locale,
    @Nullable ZoneId timeZone,
    @Nullable ProxyServer proxy,
    Map<String, String> headers) {
  private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
  private static final Pattern HEADER_VALUE = Pattern.compile("[^\\r\\n\\x00]*");

  static boolean isHeader(String name, String value) {
    return HEADER_NAME.matcher(name).matches() && HEADER_VALUE.matcher(value).matches();
  }

  /** How the requests that log in should appear. */
  Client client() {
    return new Client(
        proxy,
        userAgent,
        locale == null ? null : locale.toLanguageTag(),
        timeZone == null ? null : timeZone.getId());
  }

  /** Takes on the settings of the browser that a person logged in with, where none was chosen. */
  Device like(Client person) {
    return new Device(
        userAgent != null ? userAgent : person.userAgent(),
        width,
        height,
        locale != null ? locale : localeOf(person.language()),
        timeZone != null ? timeZone : zoneOf(person.timeZone()),
        proxy != null ? proxy : person.proxy(),
        headers);
  }

  /** Takes on the settings of the browser that a person logged in with, over any that were chosen. */
  Device as(Client person) {
    return new Device(null, width, height, null, null, null, headers).like(person).like(client());
  }

  Browser.NewContextOptions contextOptions() {
    var options = new Browser.NewContextOptions().setViewportSize(width, height);
    options.setUserAgent(userAgent).setLocale(client().language());
    if (!headers.isEmpty()) {
      options.setExtraHTTPHeaders(headers);
    }
    if (timeZone != null) {
      ZoneId zone = timeZone.normalized();
      options.setTimezoneId(zone.equals(ZoneOffset.UTC) ? "UTC" : timeZone.getId());
    }
    if (proxy != null) {
      Proxy through = new Proxy(proxy.address().toString());
      proxy.username().ifPresent(through::setUsername);
      proxy.password().map(Secret::reveal).ifPresent(through::setPassword);
      options.setProxy(through);
    }
    return options;
  }

  /** The first language of an {@code Accept-Language} value. */
  private static @Nullable Locale localeOf(@Nullable String languages) {
    Locale first = Locale.forLanguageTag(languages == null ? "" : languages.split("[,;]", 2)[0]);
    return first.getLanguage().isEmpty() ? null : first;
  }

  private static @Nullable ZoneId zoneOf(@Nullable String id) {
    try {
      return id == null ? null : ZoneId.of(id);
    } catch (DateTimeException e) {
      return null;
    }
  }

  @Override
  public String toString() {
    return "Device[" + width + "x" + height + "]";
  }
}
