package dev.usher.session.internal.context;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.options.ColorScheme;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The options of a context that a login does not depend on. A null part is left to the named
 * device, or else to Playwright.
 *
 * @param ownViewport whether the caller chose the viewport, which then wins over the named device's
 */
public record Emulation(
    @Nullable String baseUrl,
    @Nullable String deviceName,
    boolean ownViewport,
    @Nullable Boolean touch,
    @Nullable Double scale,
    @Nullable ColorScheme colorScheme,
    Set<String> permissions,
    @Nullable Coordinates geolocation,
    @Nullable Path videos) {
  public static final Emulation NONE =
      new Emulation(null, null, false, null, null, null, Set.of(), null, null);

  /** A place on Earth, in degrees. */
  public record Coordinates(double latitude, double longitude) {}

  /** The same, with a base URL if it has none. */
  Emulation orBaseUrl(String url) {
    return new Emulation(
        baseUrl == null ? url : baseUrl,
        deviceName,
        ownViewport,
        touch,
        scale,
        colorScheme,
        permissions,
        geolocation,
        videos);
  }

  void applyTo(Browser.NewContextOptions options) {
    Optional.ofNullable(baseUrl).ifPresent(options::setBaseURL);
    Optional.ofNullable(touch).ifPresent(options::setHasTouch);
    Optional.ofNullable(scale).ifPresent(options::setDeviceScaleFactor);
    Optional.ofNullable(colorScheme).ifPresent(options::setColorScheme);
    Optional.ofNullable(videos).ifPresent(options::setRecordVideoDir);
    Set<String> granted = new HashSet<>(permissions);
    if (geolocation != null) {
      options.setGeolocation(geolocation.latitude, geolocation.longitude);
      granted.add("geolocation");
    }
    if (!granted.isEmpty()) {
      options.setPermissions(List.copyOf(granted));
    }
  }
}
