package dev.usher.state.internal;

import dev.usher.net.Origin;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import java.util.List;
import java.util.regex.Pattern;

/** Works on the cookies of a browser state. */
public final class StateCookies {
  /** As in {@code auth.0}, {@code auth_1}, {@code auth-2} and ASP.NET's {@code authC1}. */
  private static final Pattern CHUNK_NUMBER = Pattern.compile("(?<=.)(?:[._-]+|C)\\d{1,2}$");

  private StateCookies() {}

  /** The same storage and headers, with these cookies in the place of all that it had. */
  public static BrowserState replace(BrowserState state, List<Cookie> cookies) {
    BrowserState.Builder next = BrowserState.builder();
    cookies.forEach(next::cookie);
    for (Origin origin : state.origins()) {
      state.localStorage(origin).forEach((key, value) -> next.localStorage(origin, key, value));
      state.sessionStorage(origin).forEach((key, value) -> next.sessionStorage(origin, key, value));
      state.indexedDb(origin).forEach(database -> next.indexedDb(origin, database));
      state.headers(origin).forEach((name, value) -> next.header(origin, name, value));
    }
    return next.build();
  }

  /** Equal for the chunks that a server has cut one long cookie into, and for that cookie whole. */
  public static String family(Cookie cookie) {
    String name = CHUNK_NUMBER.matcher(cookie.name()).replaceFirst("");
    return name + ";" + cookie.domain() + ";" + cookie.path();
  }
}
