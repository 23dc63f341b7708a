package dev.usher.adapters.internal.template;

import dev.usher.net.Origin;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The variables {@code app} and {@code api}, and their parts, such as {@code app.origin}. */
public final class UrlPart {
  public static final List<String> VARIABLES =
      Stream.of("app", "api")
          .flatMap(url -> Stream.of("", ".origin", ".host", ".port", ".path").map(url::concat))
          .toList();

  private static final Pattern ORIGIN_AND_PATH = Pattern.compile("([^/]+://[^/?#]*)([^?#]*).*");

  private UrlPart() {}

  /** Either {@code app} or {@code api}. */
  public static String urlName(String variable) {
    return variable.split("\\.", -1)[0];
  }

  /**
   * The part of the URL that the variable names. A URL that cannot be taken apart is given whole,
   * so that its own fault is the one reported.
   */
  public static String of(String variable, String url) {
    Matcher parts = ORIGIN_AND_PATH.matcher(url);
    if (!parts.matches()) {
      return url;
    }
    return switch (variable.substring(urlName(variable).length())) {
      case ".origin" -> parts.group(1);
      case ".host" -> Origin.parse(url).map(UrlPart::host).orElse(url);
      case ".port" -> Origin.parse(url).map(origin -> Integer.toString(origin.port())).orElse(url);
      case ".path" -> parts.group(2).replaceFirst("/+$", "");
      default -> url.replaceFirst("/+$", "");
    };
  }

  private static String host(Origin origin) {
    return origin.host().contains(":") ? "[" + origin.host() + "]" : origin.host();
  }
}
