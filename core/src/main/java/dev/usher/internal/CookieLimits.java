package dev.usher.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.regex.Pattern;

/** What Chromium asks of any cookie's text, whether a server, a file or an adapter made it. */
public final class CookieLimits {
  private static final int MAX_COOKIE_BYTES = 4096;
  private static final int MAX_PATH_BYTES = 1024;
  private static final Pattern FORBIDDEN = Pattern.compile("[;\\p{Cntrl}]");

  private CookieLimits() {}

  /** Why a browser would refuse the cookie, if it would. */
  public static Optional<String> objection(String name, String value, String path) {
    if (name.isEmpty()) {
      return Optional.of("it has no name");
    }
    if (name.contains("=") || FORBIDDEN.matcher(name + value).find()) {
      return Optional.of("its name or value has a character that cookies cannot hold");
    }
    if ((name + value).getBytes(UTF_8).length > MAX_COOKIE_BYTES) {
      return Optional.of("it is longer than the 4096 bytes that browsers keep");
    }
    boolean isPath =
        path.startsWith("/")
            && !FORBIDDEN.matcher(path).find()
            && path.getBytes(UTF_8).length <= MAX_PATH_BYTES;
    return isPath ? Optional.empty() : Optional.of("its path is not a URL path");
  }
}
