package dev.usher.cli.internal.init.watch;

import dev.usher.cli.internal.Pages;
import dev.usher.cli.internal.init.recording.Realm;
import dev.usher.cli.internal.init.recording.Realm.Member;
import dev.usher.cli.internal.init.recording.RecordedExchange;
import dev.usher.cli.internal.init.recording.Recording;
import dev.usher.cli.internal.init.recording.Urls;
import dev.usher.form.internal.Landmarks;
import dev.usher.net.Origin;
import dev.usher.session.Session;
import dev.usher.state.BrowserState;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;

/** Finds out whether another deployment accepts a realm's login. */
public final class RealmTrial {
  private static final Duration FIRST_DRAW = Duration.ofSeconds(10);

  private final Realm realm;
  private final Recording login;
  private final LoginWatcher watcher;

  public RealmTrial(Realm realm, LoginWatcher watcher) {
    this.realm = realm;
    this.login = realm.login;
    this.watcher = watcher;
  }

  /** Opens another URL with this login, and adds it if it takes the login. No password is sent. */
  public boolean admits(String name, HttpUrl url) {
    if (login.selectors().loggedIn().isEmpty()) {
      return false;
    }
    // Given the same login page, the app is in the same place too.
    HttpUrl app =
        url.encodedPath().equals(login.start().encodedPath())
            ? HttpUrl.get(Urls.origin(url) + login.app().encodedPath())
            : HttpUrl.get(Urls.base(url));
    BrowserState cookies = cookies().build();

    // Only a server can accept a cookie, whereas a page may show any stored token as logged in.
    Optional<Member> member =
        cookies.isEmpty() ? Optional.empty() : visit(name, app, cookies, true);
    if (member.isPresent()) {
      if (!serverAgrees(member.get())) {
        realm.dropProbe();
      }
      return realm.members.add(member.get());
    }
    BrowserState all = movedTo(app);
    return !all.equals(cookies)
        && visit(name, app, all, false)
            .filter(this::serverAgrees)
            .map(realm.members::add)
            .orElse(false);
  }

  /**
   * @param mayDiffer whether it may be another app behind the same login, with markers of its own
   */
  private Optional<Member> visit(String name, HttpUrl app, BrowserState state, boolean mayDiffer) {
    try (Session session = watcher.open(app, state)) {
      WatchedTab tab = new WatchedTab(session);
      TrafficRecorder recorder = new TrafficRecorder(tab.page);
      tab.visit(app);
      String known = login.selectors().loggedIn().orElseThrow();
      boolean asks = !shows(tab, known) && asksForLogin(tab, app);
      tab.awaits(FIRST_DRAW, () -> asks || shows(tab, known));
      Optional<String> loggedIn = Optional.of(known).filter(it -> shows(tab, it));
      if (loggedIn.isEmpty() && mayDiffer && !asksForLogin(tab, app)) {
        loggedIn = watcher.signOfLogin(tab, app, login.typed());
      }
      return loggedIn.map(
          it -> new Member(name, app, apiOf(recorder.exchanges()), Optional.of(it)));
    }
  }

  private boolean asksForLogin(WatchedTab tab, HttpUrl app) {
    return login.selectors().loggedOut().filter(it -> shows(tab, it)).isPresent()
        || tab.asksForLogin(app, Landmarks.NONE);
  }

  private boolean serverAgrees(Member member) {
    return realm
        .probe()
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
  private Optional<HttpUrl> apiOf(List<RecordedExchange> seen) {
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

  private static boolean shows(WatchedTab tab, String selector) {
    return Pages.visible(tab.page, selector).count() > 0;
  }
}
