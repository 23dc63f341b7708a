package dev.usher.cli.internal.init.watch;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.init.recording.RecordedExchange;
import dev.usher.cli.internal.init.recording.Recording;
import dev.usher.cli.internal.init.recording.TypedValues;
import dev.usher.cli.internal.init.recording.Urls;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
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

  public LoginWatcher(SessionManager sessions, SessionOptions options, Visitor visitor) {
    this.sessions = sessions;
    this.options = options;
    this.visitor = visitor;
  }

  public Recording watch(HttpUrl url) {
    try (Session session = open(BrowserState.empty())) {
      WatchedTab tab = new WatchedTab(session.page());
      TrafficRecorder recorder = new TrafficRecorder(tab.page);
      visitor.prepare(tab, recorder);
      tab.visit(url);
      String title = tab.page.title();
      BrowserState before = session.capture().state();
      List<List<Marker>> loggedOutViews = new ArrayList<>();
      TypedValues typed = visitor.logIn(tab, recorder, () -> loggedOutViews.add(tab.markers("")));

      List<Marker> loggedOut = loggedOutViews.stream().flatMap(List::stream).toList();
      awaitNews(tab, typed, loggedOut);
      BrowserState after = session.capture().state();
      List<RecordedExchange> exchanges = recorder.exchanges();
      HttpUrl app = Urls.app(url, Objects.requireNonNullElse(HttpUrl.parse(tab.page.url()), url));

      // `open` goes to the app's URL, so that is where the selectors must hold.
      List<Marker> absent = tab.neverShownAt(app, signsOfNoLogin(loggedOutViews));
      List<Marker> news = awaitNews(tab, typed, loggedOut);
      List<RecordedExchange> all = recorder.exchanges();
      return new Recording(
          url,
          app,
          title,
          typed,
          exchanges,
          all.subList(exchanges.size(), all.size()),
          links(tab),
          before,
          after,
          new Recording.Selectors(
              hiddenFromStrangers(app, news).orElseThrow(() -> unchanged(app)),
              loggedOut(loggedOutViews, absent)));
    }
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
    try (Session stranger = open(BrowserState.empty())) {
      WatchedTab other = new WatchedTab(stranger.page());
      other.visit(app);
      strangers = other.markers("");
    }
    return hiddenFromStrangers(app, news(tab, typed, strangers));
  }

  Session open(BrowserState state) {
    return sessions.open(options.toBuilder().state(state).build());
  }

  /** An app may draw its whole frame for a stranger too, just before it turns them away. */
  private Optional<String> hiddenFromStrangers(HttpUrl app, List<Marker> candidates) {
    try (Session stranger = open(BrowserState.empty())) {
      List<Marker> hidden = new WatchedTab(stranger.page()).neverShownAt(app, candidates);
      return hidden.stream().findFirst().map(Marker::selector);
    }
  }

  private static UsherException unchanged(HttpUrl app) {
    return new UsherException(
        ErrorCode.NOT_LOGGED_IN,
        Urls.base(app)
            + " looks the same after the login as before it. Give the URL of a page that changes"
            + " for a user who is logged in.");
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
