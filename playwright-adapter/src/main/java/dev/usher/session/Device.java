package dev.usher.session;

import dev.usher.net.ProxyServer;
import java.time.ZoneId;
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

  @Override
  public String toString() {
    return "Device[" + width + "x" + height + "]";
  }
}
