package dev.usher.cli.internal.init;

import dev.usher.cli.internal.Pages;
import dev.usher.net.Origin;
import dev.usher.session.Session;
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
  final List<Member> members = new ArrayList<>();
  private Optional<Probe> probe;

  /**
   * @param api where the login goes, if that is not the app's origin
   */
  record Member(String name, HttpUrl app, Optional<HttpUrl> api, String loggedIn) {}

  Realm(String firstEnv, Recording login) {
    this.login = login;
    probe = Probe.find(login);
    members.add(new Member(firstEnv, login.app(), login.api(), login.selectors().loggedIn()));
  }

  /** A verify that holds for every member. */
  Optional<Probe> probe() {
    return probe;
  }

  /** Opens another URL with this login, and adds it if it takes the login. No password is sent. */
  boolean admits(String name, HttpUrl url, Watcher watcher) {
    // Given the same login page, the app is in the same place too.
    HttpUrl app =
        url.encodedPath().equals(login.start().encodedPath())
            ? HttpUrl.get(Urls.origin(url) + login.app().encodedPath())
            : HttpUrl.get(Urls.base(url));
    BrowserState cookies = cookies().build();

    // Only a server can accept a cookie, whereas a page may show any stored token as logged in.
    Optional<Member> member =
        cookies.isEmpty() ? Optional.empty() : visit(name, app, cookies, watcher, true);
    if (member.isPresent()) {
      probe = probe.filter(unused -> serverAgrees(member.get()));
      return members.add(member.get());
    }
    BrowserState all = movedTo(app);
    return !all.equals(cookies)
        && visit(name, app, all, watcher, false)
            .filter(this::serverAgrees)
            .map(members::add)
            .orElse(false);
  }

  /**
   * @param mayDiffer whether it may be another app behind the same login, with markers of its own
   */
  private Optional<Member> visit(
      String name, HttpUrl app, BrowserState state, Watcher watcher, boolean mayDiffer) {
    try (Session session = watcher.open(state)) {
      Tab tab = new Tab(session.page());
      Recorder recorder = new Recorder(tab.page);
      tab.visit(app);
      String known = login.selectors().loggedIn();
      tab.awaits(FIRST_DRAW, () -> shows(tab, known) || asksForLogin(tab));
      Optional<String> loggedIn = Optional.of(known).filter(it -> shows(tab, it));
      if (loggedIn.isEmpty() && mayDiffer && !asksForLogin(tab)) {
        loggedIn = watcher.signOfLogin(tab, app, login.typed());
      }
      return loggedIn.map(it -> new Member(name, app, apiOf(recorder.exchanges()), it));
    }
  }

  private boolean asksForLogin(Tab tab) {
    return login.selectors().loggedOut().filter(it -> shows(tab, it)).isPresent()
        || tab.control("password").isPresent()
        || tab.control("opener").isPresent();
  }

  private boolean serverAgrees(Member member) {
    return probe
        .map(it -> it.at(rebased(it.url, member)).recognises(login.after()))
        .orElseGet(() -> member.api().isPresent() && member.api().equals(login.api()));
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
    BrowserState.Builder moved = cookies();
    state.localStorage(from).forEach((key, value) -> moved.localStorage(to, key, value));
    state.sessionStorage(from).forEach((key, value) -> moved.sessionStorage(to, key, value));
    state.indexedDb(from).forEach(database -> moved.indexedDb(to, database));
    return moved.build();
  }

  private BrowserState.Builder cookies() {
    BrowserState.Builder cookies = BrowserState.builder();
    login.after().cookies().forEach(cookies::cookie);
    return cookies;
  }

  private static boolean shows(Tab tab, String selector) {
    return Pages.visible(tab.page, selector).count() > 0;
  }
}
