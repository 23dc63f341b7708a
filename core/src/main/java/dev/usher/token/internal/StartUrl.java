package dev.usher.token.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.token.Env;
import java.net.URI;
import java.util.regex.Pattern;

/** Where a session starts. No error here quotes a URL, which may carry a token. */
public final class StartUrl {
  private static final Pattern ABSOLUTE = Pattern.compile("(?s)[A-Za-z][A-Za-z0-9+.-]*://.*");

  private StartUrl() {}

  public static String of(Env env, String path) {
    if (path.isEmpty() && env.adapter() instanceof BareSite site) {
      return site.url();
    }
    if (!ABSOLUTE.matcher(path).matches()) {
      return path.isEmpty() || path.startsWith("/") ? env.app() + path : env.app() + "/" + path;
    }
    if (Origin.parse(path).filter(env.origins()::contains).isEmpty()) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT,
          "A session on %s starts at a path, or at a URL on one of %s."
              .formatted(env, env.origins()));
    }
    return path;
  }

  public static String of(URI url) {
    if (Origin.parse(url.toString()).isEmpty()) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT,
          "A session starts at an http or https URL, such as https://app.example.com.");
    }
    return url.toString();
  }
}
