package dev.usher.cli.internal.init.recording;

import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.state.BrowserState;
import dev.usher.token.Account;
import dev.usher.token.Request;
import dev.usher.token.internal.flow.HttpTransport;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/**
 * A GET that the server answers one way with the login and another way without: a {@code verify}.
 */
public final class VerifyProbe {
  private static final int MAX_TRIED = 8;
  private static final Pattern ABOUT_THE_USER =
      Pattern.compile("(?i).*/(me|whoami|user(info)?|session|account|profile|settings)/?");
  private static final Pattern HAS_EFFECTS = Pattern.compile("(?i)(log|sign).?(out|off)|refresh");

  /** A cache may serve these to anyone, and a release may rename them. */
  private static final Pattern A_FILE = Pattern.compile("(?i)\\.(css|m?js|svg|png|map|woff2?)$");

  private static final Set<Integer> TURNED_AWAY = Set.of(302, 303, 307, 400, 401, 403, 404);
  private static final HttpTransport HTTP = new HttpTransport(Duration.ofSeconds(10));

  public final HttpUrl url;

  /** The headers that hold a value from the login. */
  public final Map<String, String> headers;

  private final Function<HttpUrl, Account> sites;

  private VerifyProbe(HttpUrl url, Map<String, String> headers, Function<HttpUrl, Account> sites) {
    this.sites = sites;
    this.url = url;
    this.headers = headers;
  }

  /** Tries only what the app fetched by itself, and its links to the user's own pages. */
  static Optional<VerifyProbe> find(Recording login, Function<HttpUrl, Account> sites) {
    Stream<VerifyProbe> fetched =
        login.asUser().stream()
            .filter(it -> it.request.isGet() && it.first().status == 200)
            .map(it -> new VerifyProbe(it.request.url, credentialsIn(it.request, login), sites));
    Stream<VerifyProbe> linked =
        login.links().stream()
            .filter(VerifyProbe::isAboutTheUser)
            .map(url -> new VerifyProbe(url, Map.of(), sites));
    return Stream.concat(fetched, linked)
        .map(it -> it.at(it.url.newBuilder().query(null).fragment(null).build()))
        .filter(it -> it.suitsAnyUser(login) && !HAS_EFFECTS.matcher(it.url.encodedPath()).find())
        .filter(it -> !it.headers.isEmpty() || !it.cookies(login.after()).isEmpty())
        .collect(Collectors.toMap(it -> it.url, it -> it, (first, again) -> first))
        .values()
        .stream()
        .sorted(
            Comparator.comparing((VerifyProbe it) -> !isAboutTheUser(it.url))
                .thenComparing(it -> A_FILE.matcher(it.url.encodedPath()).find())
                .thenComparingInt(it -> it.url.pathSize())
                .thenComparing(it -> it.url.toString()))
        .limit(MAX_TRIED)
        .filter(it -> it.recognises(login.after()))
        .findFirst();
  }

  /** The same request, to another URL. */
  public VerifyProbe at(HttpUrl other) {
    return new VerifyProbe(other, headers, sites);
  }

  /** Whether the server lets this login in, and no stranger. */
  public boolean recognises(BrowserState login) {
    Map<String, String> withLogin = new TreeMap<>(headers);
    Optional.of(cookies(login))
        .filter(it -> !it.isEmpty())
        .ifPresent(it -> withLogin.put("Cookie", it));
    try {
      return status(withLogin) == 200 && TURNED_AWAY.contains(status(Map.of()));
    } catch (UsherException unreachable) {
      return false;
    }
  }

  private int status(Map<String, String> sent) {
    Request request = Request.get(url.toString());
    sent.forEach(request::header);
    return HTTP.sendAlone(sites.apply(url), request).status();
  }

  private String cookies(BrowserState login) {
    Origin origin = Urls.origin(url);
    return login.cookies().stream()
        .filter(it -> it.covers(origin) && (url.encodedPath() + "/").startsWith(it.path()))
        .map(it -> it.name() + "=" + it.value().reveal())
        .collect(Collectors.joining("; "));
  }

  private boolean suitsAnyUser(Recording login) {
    HttpUrl root = Urls.root(url);
    return (root.equals(Urls.root(login.app())) || login.api().equals(Optional.of(root)))
        && url.pathSegments().stream()
            .noneMatch(
                part ->
                    part.matches("\\d+")
                        || ValueSource.tokensIn(part).findAny().isPresent()
                        || (!part.isEmpty() && part.equalsIgnoreCase(login.typed().username())));
  }

  private static Map<String, String> credentialsIn(SentRequest request, Recording login) {
    Map<String, String> headers = new TreeMap<>(request.ownHeaders());
    headers
        .values()
        .removeIf(
            value ->
                ValueSource.tokensIn(value)
                    .noneMatch(token -> ValueSource.of(token, login.sincePassword()).isPresent()));
    return headers;
  }

  private static boolean isAboutTheUser(HttpUrl url) {
    return ABOUT_THE_USER.matcher(url.encodedPath()).matches();
  }
}
