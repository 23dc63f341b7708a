package dev.usher.session.internal.context;

import com.microsoft.playwright.Browser;
import dev.usher.net.ProxyServer;
import dev.usher.session.internal.driver.router.NamedDevices;
import dev.usher.session.internal.driver.router.SessionConnection;
import dev.usher.token.Env;
import dev.usher.token.internal.grant.Client;
import dev.usher.token.internal.network.NetworkRoute;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The options that are fixed when a browser context is made. Equal devices are interchangeable. */
public record Device(
    @Nullable String userAgent,
    int width,
    int height,
    @Nullable Locale locale,
    @Nullable ZoneId timeZone,
    @Nullable ProxyServer proxy,
    Map<String, String> headers,
    Emulation emulation,
    NetworkRoute network) {
  public static final Device DEFAULT =
      new Device(null, 1280, 720, null, null, null, Map.of(), Emulation.NONE, NetworkRoute.DIRECT);

  private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
  private static final Pattern HEADER_VALUE = Pattern.compile("[^\\r\\n\\x00]*");

  public static boolean isHeader(String name, String value) {
    return HEADER_NAME.matcher(name).matches() && HEADER_VALUE.matcher(value).matches();
  }

  /** How the requests that log in should appear. */
  public Client client() {
    return new Client(
        proxy,
        userAgent,
        locale == null ? null : locale.toLanguageTag(),
        timeZone == null ? null : timeZone.getId());
  }

  /**
   * Takes on the settings of the browser that a person logged in with: a site may insist on them.
   */
  public Device as(Client person) {
    return new Device(
        either(person.userAgent(), userAgent),
        width,
        height,
        either(localeOf(person.language()), locale),
        either(zoneOf(person.timeZone()), timeZone),
        either(person.proxy(), proxy),
        headers,
        emulation,
        network);
  }

  /** The same, on the way to an env. */
  public Device via(NetworkRoute route) {
    return new Device(userAgent, width, height, locale, timeZone, proxy, headers, emulation, route);
  }

  /** The same, with relative URLs resolved under the env's app unless it has a base of its own. */
  public Device in(Env env) {
    return new Device(
        userAgent,
        width,
        height,
        locale,
        timeZone,
        proxy,
        headers,
        emulation.orBaseUrl(env.app() + "/"),
        network);
  }

  Browser.NewContextOptions contextOptions(SessionConnection connection) {
    String name = emulation.deviceName();
    var options =
        name == null ? new Browser.NewContextOptions() : NamedDevices.options(connection, name);
    if (name == null || emulation.ownViewport()) {
      options.setViewportSize(width, height);
    }
    emulation.applyTo(options);
    Optional.ofNullable(userAgent).ifPresent(options::setUserAgent);
    Optional.ofNullable(client().language()).ifPresent(options::setLocale);
    if (!headers.isEmpty()) {
      options.setExtraHTTPHeaders(headers);
    }
    if (timeZone != null) {
      ZoneId zone = timeZone.normalized();
      options.setTimezoneId(zone.equals(ZoneOffset.UTC) ? "UTC" : timeZone.getId());
    }
    return options;
  }

  private static <T> @Nullable T either(@Nullable T preferred, @Nullable T fallback) {
    return preferred != null ? preferred : fallback;
  }

  /** The first language of an {@code Accept-Language} value. */
  private static @Nullable Locale localeOf(@Nullable String languages) {
    Locale first = Locale.forLanguageTag(languages == null ? "" : languages.split("[,;]", 2)[0]);
    return first.getLanguage().isEmpty() ? null : first;
  }

  private static @Nullable ZoneId zoneOf(@Nullable String id) {
    return id != null && ZoneId.getAvailableZoneIds().contains(id) ? ZoneId.of(id) : null;
  }

  @Override
  public String toString() {
    return "Device[" + width + "x" + height + "]";
  }
}
