package dev.usher.session;

import com.microsoft.playwright.options.ColorScheme;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.net.ProxyServer;
import dev.usher.session.internal.context.Device;
import dev.usher.session.internal.context.Emulation;
import dev.usher.session.internal.context.SessionSettings;
import dev.usher.state.BrowserState;
import dev.usher.token.internal.network.NetworkRoute;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How one session is set up. Immutable, so one value can open many sessions. */
public final class SessionOptions {
  private static final Pattern ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");
  private static final int MAX_SIDE = 10_000;
  private static final int MAX_SCALE = 10;
  private static final SessionOptions DEFAULTS = builder().build();

  final SessionSettings settings;

  SessionOptions(SessionSettings settings) {
    this.settings = settings;
  }

  /** The options of a session that is opened without any. */
  public static SessionOptions defaults() {
    return DEFAULTS;
  }

  /** Starts from the defaults. */
  public static Builder builder() {
    return new Builder();
  }

  /** Starts from these options. */
  public Builder toBuilder() {
    Builder copy = new Builder();
    copy.id = settings.id();
    copy.owner = settings.owner();
    copy.copy(settings.device());
    copy.allowedOrigins = settings.allowedOrigins();
    copy.state = settings.state();
    copy.dialogs = settings.dialogs();
    copy.timeout = settings.timeout();
    copy.waitForLogin = settings.waitForLogin();
    copy.logSize = settings.logSize();
    copy.trace = settings.trace();
    copy.traceFile = settings.traceFile();
    return copy;
  }

  /**
   * Collects options. A wrong value fails with {@code invalid_config} at the call that gives it.
   */
  public static final class Builder {
    private @Nullable String id;
    private @Nullable String owner;
    private @Nullable String userAgent;
    private int width = Device.DEFAULT.width();
    private int height = Device.DEFAULT.height();
    private @Nullable Locale locale;
    private @Nullable ZoneId timeZone;
    private @Nullable ProxyServer proxy;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private BrowserState state = BrowserState.empty();
    private @Nullable Set<Origin> allowedOrigins;
    private DialogPolicy dialogs = DialogPolicy.DISMISS;
    private Duration timeout = Duration.ofSeconds(30);
    private boolean waitForLogin = true;
    private int logSize = 500;
    private boolean trace;
    private @Nullable Path traceFile;
    private @Nullable String baseUrl;
    private @Nullable String deviceName;
    private boolean ownViewport;
    private @Nullable Boolean touch;
    private @Nullable Double scale;
    private @Nullable ColorScheme colorScheme;
    private Set<String> permissions = Set.of();
    private Emulation.@Nullable Coordinates geolocation;
    private @Nullable Path videos;

    private Builder() {}

    private void copy(Device device) {
      userAgent = device.userAgent();
      width = device.width();
      height = device.height();
      locale = device.locale();
      timeZone = device.timeZone();
      proxy = device.proxy();
      headers.putAll(device.headers());
      Emulation emulation = device.emulation();
      baseUrl = emulation.baseUrl();
      deviceName = emulation.deviceName();
      ownViewport = emulation.ownViewport();
      touch = emulation.touch();
      scale = emulation.scale();
      colorScheme = emulation.colorScheme();
      permissions = emulation.permissions();
      geolocation = emulation.geolocation();
      videos = emulation.videos();
    }

    /** Names the session: up to 64 letters, digits, dots, dashes and underscores. */
    public Builder id(String id) {
      require(
          ID.matcher(id).matches(),
          "A session id is 1 to 64 letters, digits, dots, dashes and underscores,"
              + " and starts with a letter or digit.");
      this.id = id;
      return this;
    }

    /** Says whose session it is, for {@link SessionManager#closeOwnedBy}. */
    public Builder owner(String owner) {
      require(!owner.isBlank(), "A session's owner must not be blank.");
      this.owner = owner;
      return this;
    }

    /** Sets the user agent of the browser, and of the requests that log in. */
    public Builder userAgent(String userAgent) {
      require(
          !userAgent.isBlank() && Device.isHeader("User-Agent", userAgent),
          "A user agent is one line of text.");
      this.userAgent = userAgent;
      return this;
    }

    /** Sets the page's size in CSS pixels. The default is 1280 by 720. */
    public Builder viewport(int width, int height) {
      require(
          Math.min(width, height) > 0 && Math.max(width, height) <= MAX_SIDE,
          "Each side of a viewport is 1 to " + MAX_SIDE + " pixels.");
      this.width = width;
      this.height = height;
      ownViewport = true;
      return this;
    }

    /**
     * Sets what relative URLs are resolved against, as in {@code page.navigate("/orders")}. For an
     * account's session, the default is its env's app.
     */
    public Builder baseUrl(URI url) {
      require(Origin.parse(url.toString()).isPresent(), "A base URL is an http or https URL.");
      baseUrl = url.toString();
      return this;
    }

    /**
     * Emulates one of Playwright's devices, such as {@code Pixel 7}. A viewport, user agent, touch
     * or scale that is set too wins over the device's. An unknown name fails the open.
     */
    public Builder device(String name) {
      require(!name.isBlank(), "A device's name must not be blank.");
      deviceName = name.strip();
      return this;
    }

    /** Sets whether the screen takes touch, which {@code tap} needs. */
    public Builder touch(boolean touch) {
      this.touch = touch;
      return this;
    }

    /** Sets {@code devicePixelRatio}. */
    public Builder scale(double scale) {
      require(
          scale > 0 && scale <= MAX_SCALE, "A scale is above 0, and at most " + MAX_SCALE + ".");
      this.scale = scale;
      return this;
    }

    /** Sets {@code prefers-color-scheme}. */
    public Builder colorScheme(ColorScheme colorScheme) {
      this.colorScheme = colorScheme;
      return this;
    }

    /**
     * Grants permissions to every site, by Playwright's names, such as {@code notifications}. An
     * unknown name fails the open.
     */
    public Builder permissions(Collection<String> permissions) {
      this.permissions = Set.copyOf(permissions);
      return this;
    }

    /** Sets where the device is, in degrees, and lets every site ask. */
    public Builder geolocation(double latitude, double longitude) {
      require(
          Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180,
          "A latitude is from -90 to 90, and a longitude from -180 to 180.");
      geolocation = new Emulation.Coordinates(latitude, longitude);
      return this;
    }

    /**
     * Records each tab into a folder. A video is whole once the session has closed. It is not
     * redacted, so a person cannot take over a session that records one.
     */
    public Builder video(Path folder) {
      videos = folder.toAbsolutePath();
      return this;
    }

    /** Sets {@code navigator.language}, {@code Accept-Language} and number and date formats. */
    public Builder locale(Locale locale) {
      require(
          !locale.toLanguageTag().startsWith("und"),
          "A locale needs a language, as Locale.forLanguageTag(\"de-DE\") has.");
      this.locale = locale;
      return this;
    }

    /** Sets the time zone that pages see. */
    public Builder timeZone(ZoneId timeZone) {
      require(
          timeZone.normalized().equals(ZoneOffset.UTC)
              || ZoneId.getAvailableZoneIds().contains(timeZone.getId()),
          "A time zone is UTC or a region such as Europe/Berlin, not an offset.");
      this.timeZone = timeZone;
      return this;
    }

    /**
     * Sends the session's traffic, and the requests that log in, through a proxy; null for none.
     */
    public Builder proxy(@Nullable ProxyServer proxy) {
      this.proxy = proxy;
      return this;
    }

    /**
     * Adds a header to every request, to <em>every</em> site. For a credential use {@link
     * BrowserState.Builder#header}, which keeps it to one origin.
     */
    public Builder header(String name, String value) {
      require(
          Device.isHeader(name, value),
          "A header needs a name with no space or colon, and a value on one line.");
      headers.put(name, value);
      return this;
    }

    /** Starts the session with this state. Where the two clash, a login's own state wins. */
    public Builder state(BrowserState state) {
      this.state = state;
      return this;
    }

    /**
     * Lets tabs and frames load only documents from these origins, and from those of the session's
     * env. It holds at each hop of a redirect, but not for a person who has taken over, nor for
     * images, scripts and fetches.
     */
    public Builder allowOrigins(Collection<Origin> origins) {
      allowedOrigins = Set.copyOf(origins);
      return this;
    }

    /** Sets how dialogs are answered. */
    public Builder dialogs(DialogPolicy dialogs) {
      this.dialogs = dialogs;
      return this;
    }

    /** Sets how long a navigation, an action or the logged-in check waits. The default is 30 s. */
    public Builder timeout(Duration timeout) {
      require(timeout.toMillis() > 0, "A session's timeout must be at least a millisecond.");
      this.timeout = timeout;
      return this;
    }

    /** With {@code false}, skips the adapter's check, for a page that shows neither marker. */
    public Builder waitForLogin(boolean waitForLogin) {
      this.waitForLogin = waitForLogin;
      return this;
    }

    /** Sets how many of the newest entries each log keeps. The default is 500; 0 keeps none. */
    public Builder logSize(int entries) {
      require(entries >= 0, "A log's size must not be negative.");
      this.logSize = entries;
      return this;
    }

    /** Traces from before the first navigation. {@link Session#stopTracing} saves the trace. */
    public Builder trace() {
      this.trace = true;
      return this;
    }

    /**
     * Traces from before the first navigation, and saves the redacted trace to a file when the
     * session closes or fails to open.
     */
    public Builder trace(Path file) {
      this.traceFile = file;
      return trace();
    }

    /** The options. */
    public SessionOptions build() {
      Device device =
          new Device(
              userAgent,
              width,
              height,
              locale,
              timeZone,
              proxy,
              Map.copyOf(headers),
              new Emulation(
                  baseUrl,
                  deviceName,
                  ownViewport,
                  touch,
                  scale,
                  colorScheme,
                  permissions,
                  geolocation,
                  videos),
              NetworkRoute.DIRECT);
      return new SessionOptions(
          new SessionSettings(
              id,
              owner,
              device,
              state,
              allowedOrigins,
              dialogs,
              timeout,
              waitForLogin,
              logSize,
              trace,
              traceFile));
    }
  }

  static void require(boolean holds, String message) {
    if (!holds) {
      throw new UsherException(ErrorCode.INVALID_CONFIG, message);
    }
  }
}
