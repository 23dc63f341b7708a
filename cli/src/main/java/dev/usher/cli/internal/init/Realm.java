package dev.usher.cli.internal.init;

import dev.usher.cli.internal.Pages;
import dev.usher.net.Origin;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.state.BrowserState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;

/** One recorded login, and the envs that accept it. */
final class Realm {
  private static final Duration FIRST_DRAW = Duration.ofSeconds(10);

  final Recording login;
  final Optional<Probe> probe;
  final List<Member> members = new ArrayList<>();

  /**
   * @param api where the login goes, if that is not the app's origin
   */
  record Member(String name, HttpUrl app, Optional<HttpUrl> api) {}

  Realm(String firstEnv, Recording login) {
    this.login = login;
    probe = Probe.find(login);
    members.add(new Member(firstEnv, login.app(), login.api()));
  }

  /**
   * Opens another deployment with this login, and adds it if both its page and its server take it.
   * No password is sent.
   */
  boolean admits(String name, HttpUrl url, SessionManager sessions, SessionOptions options) {
    HttpUrl app = url.encodedPath().equals(login.start().encodedPath())
        ? url.newBuilder().encodedPath(login.app().encodedPath()).query(null).fragment(null).build()
        : HttpUrl.get(Urls.base(url));
    try (Session session = sessions.open(options.toBuilder().state(movedTo(app)).build())) {
      Tab tab = new Tab(session.page());
      Recorder recorder = new Recorder(tab.page);
      tab.visit(app);
      Recording.Selectors selectors = login.selectors();
      tab.awaits(
          FIRST_DRAW,
          () ->
              shows(tab, selectors.loggedIn())
                  || selectors.loggedOut().filter(it -> shows(tab, it)).isPresent());
      Member member = new Member(name, app, apiOf(recorder.exchanges()));
      return shows(tab, selectors.loggedIn()) && serverAgrees(member) && members.add(member);
    }
  }

  /** A page may show any token as logged in, even another server's. */
  private boolean serverAgrees(Member member) {
    if (probe.isPresent()) {
      return probe.get().at(rebased(probe.get().url, member)).recognises(login.after());
    }
    boolean sameServer = member.api().isPresent() && member.api().equals(login.api());
    boolean serverDrewThePage =
        login.revisit().stream()
            .anyMatch(it -> it.request.navigation && it.shows(login.selectors().loggedIn()));
    return sameServer || serverDrewThePage;
  }

  private HttpUrl rebased(HttpUrl url, Member member) {
    String app = Urls.base(login.app());
    String text = url.toString();
    if (text.startsWith(app + "/")) {
      return HttpUrl.get(Urls.base(member.app()) + text.substring(app.length()));
    }
    boolean onApi = login.api().equals(Optional.of(Urls.root(url)));
    HttpUrl root = onApi ? member.api().orElse(member.app()) : member.app();
    return HttpUrl.get(Urls.origin(root) + url.encodedPath());
  }

  /** Where this deployment makes the calls that the recorded one made to its API. */
  private Optional<HttpUrl> apiOf(List<Exchange> seen) {
    return login
        .api()
        .map(
            api -> {
              List<String> paths =
                  login.asUser().stream()
                      .map(it -> it.request.url)
                      .filter(url -> Urls.root(url).equals(api))
                      .map(HttpUrl::encodedPath)
                      .toList();
              return seen.stream()
                  .map(it -> it.request.url)
                  .filter(url -> paths.contains(url.encodedPath()))
                  .map(Urls::root)
                  .findFirst()
                  .orElse(api);
            });
  }

  /** As injection would place it: storage goes to the new origin, and cookies keep their hosts. */
  private BrowserState movedTo(HttpUrl app) {
    Origin from = Urls.origin(login.app());
    Origin to = Urls.origin(app);
    BrowserState state = login.after();
    BrowserState.Builder moved = BrowserState.builder();
    state.cookies().forEach(moved::cookie);
    state.localStorage(from).forEach((key, value) -> moved.localStorage(to, key, value));
    state.sessionStorage(from).forEach((key, value) -> moved.sessionStorage(to, key, value));
    state.indexedDb(from).forEach(database -> moved.indexedDb(to, database));
    return moved.build();
  }

  private static boolean shows(Tab tab, String selector) {
    return Pages.visible(tab.page, selector).count() > 0;
  }
}
