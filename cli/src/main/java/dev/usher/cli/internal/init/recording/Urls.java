package dev.usher.cli.internal.init.recording;

import dev.usher.net.Origin;
import java.util.List;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** The parts of URLs that an adapter names. */
public final class Urls {
  private static final Pattern LOGIN_PAGE = Pattern.compile("(?i)(log|sign)[_-]?(in|on)(?![a-z])");

  private Urls() {}

  public static Origin origin(HttpUrl url) {
    return Origin.of(url.toString());
  }

  public static HttpUrl root(HttpUrl url) {
    return HttpUrl.get(origin(url).toString());
  }

  /** With no query, fragment or trailing slash. */
  public static String base(HttpUrl url) {
    return origin(url) + url.encodedPath().replaceFirst("/+$", "");
  }

  /** The app's URL. Given its login page, that is the folder it shares with where the login led. */
  public static HttpUrl app(HttpUrl given, HttpUrl landed) {
    if (!LOGIN_PAGE.matcher(given.encodedPath()).find()) {
      return HttpUrl.get(base(given));
    }
    HttpUrl.Builder app = root(landed).newBuilder();
    List<String> login = given.pathSegments();
    List<String> home = landed.pathSegments();
    for (int i = 0; i < login.size() - 1 && i < home.size(); i++) {
      if (!login.get(i).equals(home.get(i))) {
        break;
      }
      app.addPathSegment(login.get(i));
    }
    return app.build();
  }
}
