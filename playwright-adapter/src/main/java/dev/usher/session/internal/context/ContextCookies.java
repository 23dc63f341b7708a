package dev.usher.session.internal.context;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.Secret;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.protocol.ContextHandle;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.state.StateFile;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One context's cookies. No page takes part, so a busy one delays nothing. */
public final class ContextCookies {
  private static final Duration DEADLINE = Duration.ofSeconds(20);

  /** What a browser compares to decide that one cookie replaces another. */
  public record Place(
      String name,
      String domain,
      boolean hostOnly,
      String path,
      Optional<Cookie.Partition> partition) {}

  private final ContextHandle context;

  ContextCookies(ContextHandle context) {
    this.context = context;
  }

  public static Map<Place, Cookie> byPlace(List<Cookie> cookies) {
    Map<Place, Cookie> places = new LinkedHashMap<>();
    for (Cookie c : cookies) {
      places.put(new Place(c.name(), c.domain(), c.hostOnly(), c.path(), c.partition()), c);
    }
    return places;
  }

  /** Sets every cookie that the browser accepts, and returns the others. */
  public List<Cookie> add(Collection<Cookie> cookies) {
    if (cookies.isEmpty() || accepts(cookies)) {
      return List.of();
    }
    List<Cookie> refused = new ArrayList<>(cookies);
    refused.removeIf(cookie -> accepts(List.of(cookie)));
    return refused;
  }

  /** Removes cookies, as a server does: by setting them with an expiry in the past. */
  public void remove(Collection<Cookie> cookies) {
    add(cookies.stream().map(ContextCookies::expired).toList());
  }

  private static Cookie expired(Cookie cookie) {
    String domain = (cookie.hostOnly() ? "" : ".") + cookie.domain().replaceFirst("^\\.", "");
    Cookie.Builder past =
        Cookie.builder(cookie.name(), Secret.of(""), domain)
            .path(cookie.path())
            .secure(cookie.secure())
            .expires(Instant.ofEpochSecond(1));
    cookie.partition().ifPresent(past::partition);
    return past.build();
  }

  public BrowserState read() {
    JsonArray cookies = Futures.await(context.cookies(), DEADLINE, "reading cookies");
    removeNameless(cookies);
    return StateFile.parse(Json.object("cookies", cookies, "origins", new JsonArray()).toString())
        .state();
  }

  /** A script can set a cookie with no name. No state holds one, and alone it would fail a read. */
  static boolean removeNameless(JsonArray cookies) {
    return cookies.asList().removeIf(one -> Json.text(one.getAsJsonObject(), "name").isBlank());
  }

  private boolean accepts(Collection<Cookie> cookies) {
    BrowserState.Builder state = BrowserState.builder();
    cookies.forEach(state::cookie);
    JsonElement json = JsonParser.parseString(StateFile.toJson(state.build()).reveal());
    var call = context.addCookies(json.getAsJsonObject().getAsJsonArray("cookies"));
    try {
      Futures.await(call, DEADLINE, "setting cookies");
      return true;
    } catch (UsherException e) {
      if (e.code() != ErrorCode.UNEXPECTED_RESPONSE) {
        throw e;
      }
      return false;
    }
  }
}
