package dev.usher.cli.internal.init.watch;

import dev.usher.cli.internal.init.recording.RecordedExchange;
import dev.usher.cli.internal.init.recording.Recording;
import dev.usher.cli.internal.init.recording.TypedValues;
import dev.usher.cli.internal.init.recording.Urls;
import dev.usher.cli.internal.init.recording.ValueSource;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.session.internal.SessionAccess;
import dev.usher.state.BrowserState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jsoup.Jsoup;

/** Watches a visitor log in, and compares the app before and after. */
public final class LoginWatcher {
  private static final int CANDIDATES = 12;
  private static final Duration FIRST_DRAW = Duration.ofSeconds(10);

  private final SessionManager sessions;
  private final SessionOptions options;
  private final Visitor visitor;
  private final NamedSites sites;
  private final LastSight lastSight;

  public LoginWatcher(
      SessionManager sessions,
      SessionOptions options,
      Visitor visitor,
      NamedSites sites,
      LastSight lastSight) {
    this.sites = sites;
    this.lastSight = lastSight;
    this.sessions = sessions;
    this.options = options;
    this.visitor = visitor;
  }

  public Recording watch(HttpUrl url) {
    try (Session session = open(url, BrowserState.empty())) {
      try {
        return watch(session, url);
      } finally {
        lastSight.take(session);
      }
    }
  }

  private Recording watch(Session session, HttpUrl url) {
    WatchedTab tab = new WatchedTab(session);
    TrafficRecorder recorder = new TrafficRecorder(tab.page);
    visitor.prepare(tab);
    tab.visit(url);
    String title = tab.page.title();
    BrowserState before = session.capture().state();
    List<List<Marker>> loggedOutViews = new ArrayList<>();
    Visitor.Visit visit = visitor.logIn(tab, url, () -> loggedOutViews.add(tab.markers("")));
    TypedValues typed = visit.typed();
    List<Marker> loggedOut = loggedOutViews.stream().flatMap(List::stream).toList();
    if (visit.doubt().isPresent() && !letsIn(url, session.capture().state(), visit, loggedOut)) {
      throw visit.doubt().get();
    }
    awaitNews(tab, typed, loggedOut);
    BrowserState after = session.capture().state();
    List<RecordedExchange> exchanges = recorder.exchanges();
    HttpUrl landed = Objects.requireNonNullElse(HttpUrl.parse(tab.page.url()), url);
    HttpUrl app = Urls.app(url, landed);

    // The selectors must hold where `open` goes: at the app's URL, or else where the login led.
    HttpUrl home = app;
    Recording.Selectors selectors = new Recording.Selectors(List.of(), Optional.empty());
    for (HttpUrl page : homes(url, app, landed)) {
      List<Marker> absent = tab.neverShownAt(page, signsOfNoLogin(loggedOutViews));
      List<String> loggedIn =
          tab.asksForLogin(page, visit.landmarks())
              ? List.of()
              : hiddenFromStrangers(page, awaitNews(tab, typed, loggedOut));
      if (!loggedIn.isEmpty()) {
        home = page;
        selectors = new Recording.Selectors(loggedIn, loggedOut(loggedOutViews, absent));
        break;
      }
    }
    List<RecordedExchange> all = recorder.exchanges();
    return new Recording(
        url,
        app,
        home,
        title,
        typed,
        exchanges,
        all.subList(exchanges.size(), all.size()),
        links(tab),
        before,
        after,
        selectors);
  }

  /** Whether a fresh context with this state is asked for no login, and is shown something new. */
  private boolean letsIn(
      HttpUrl url, BrowserState state, Visitor.Visit visit, List<Marker> loggedOut) {
    try (Session fresh = open(url, state)) {
      WatchedTab tab = new WatchedTab(fresh);
      tab.visit(url);
      return !tab.asksForLogin(url, visit.landmarks())
          && !news(tab, visit.typed(), loggedOut).isEmpty();
    }
  }

  /** A URL that holds a token is this login's alone. */
  private static List<HttpUrl> homes(HttpUrl given, HttpUrl app, HttpUrl landed) {
    boolean isReusable =
        Urls.origin(landed).equals(Urls.origin(app))
            && Stream.concat(
                    landed.pathSegments().stream(),
                    Stream.of(String.valueOf(landed.query()).split("[&=]", -1)))
                .allMatch(part -> ValueSource.tokensIn(part).findAny().isEmpty());
    // Some servers tell a folder from its name only by the slash, and so do cookies' paths.
    HttpUrl folder =
        given.encodedPath().equals(app.encodedPath() + "/")
            ? app.resolve(given.encodedPath())
            : null;
    return Stream.of(app, folder, isReusable ? landed : null)
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  /** The best of the markers that no logged-out view had, once the page has drawn some. */
  private static List<Marker> awaitNews(WatchedTab tab, TypedValues typed, List<Marker> loggedOut) {
    tab.awaits(FIRST_DRAW, () -> !news(tab, typed, loggedOut).isEmpty());
    tab.settle();
    return news(tab, typed, loggedOut);
  }

  private static List<Marker> news(WatchedTab tab, TypedValues typed, List<Marker> loggedOut) {
    return tab.markers(typed.username()).stream()
        .filter(marker -> marker.loggedIn() > 0 && !marker.isAmong(loggedOut))
        .sorted(Comparator.comparingInt(Marker::loggedIn).reversed())
        .limit(CANDIDATES)
        .toList();
  }

  /** The page's best sign of being logged in, for an app whose logged-out views were not seen. */
  Optional<String> signOfLogin(WatchedTab tab, HttpUrl app, TypedValues typed) {
    List<Marker> strangers;
    try (Session stranger = open(app, BrowserState.empty())) {
      WatchedTab other = new WatchedTab(stranger);
      other.visit(app);
      strangers = other.markers("");
    }
    return hiddenFromStrangers(app, news(tab, typed, strangers)).stream().findFirst();
  }

  Session open(HttpUrl site, BrowserState state) {
    return sessions.open(
        SessionAccess.onTheWayTo(sites.stranger(site), options.toBuilder().state(state).build()));
  }

  /** An app may draw its whole frame for a stranger too, just before it turns them away. */
  private List<String> hiddenFromStrangers(HttpUrl app, List<Marker> candidates) {
    try (Session stranger = open(app, BrowserState.empty())) {
      List<Marker> hidden = new WatchedTab(stranger).neverShownAt(app, candidates);
      return hidden.stream().map(Marker::selector).toList();
    }
  }

  private static List<Marker> signsOfNoLogin(List<List<Marker>> views) {
    return views.stream().flatMap(view -> ranked(view).limit(CANDIDATES)).distinct().toList();
  }

  /** One marker for each view, unless one that is already chosen covers it. */
  private static Optional<String> loggedOut(List<List<Marker>> views, List<Marker> usable) {
    List<Marker> chosen = new ArrayList<>();
    for (List<Marker> view : views) {
      if (chosen.stream().noneMatch(marker -> marker.isAmong(view))) {
        ranked(view).filter(marker -> marker.isAmong(usable)).findFirst().ifPresent(chosen::add);
      }
    }
    return chosen.stream().map(Marker::selector).reduce((one, other) -> one + ", " + other);
  }

  private static Stream<Marker> ranked(List<Marker> view) {
    return view.stream()
        .filter(marker -> marker.loggedOut() > 0)
        .sorted(Comparator.comparingInt(Marker::loggedOut).reversed());
  }

  private static List<HttpUrl> links(WatchedTab tab) {
    return Jsoup.parse(tab.page.content(), tab.page.url()).select("a").eachAttr("abs:href").stream()
        .map(HttpUrl::parse)
        .filter(Objects::nonNull)
        .toList();
  }
}
