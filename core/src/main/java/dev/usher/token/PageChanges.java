package dev.usher.token;

import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.token.internal.Client;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Works out what a login has become, now that a browser has changed it or made it. */
final class PageChanges {
  private PageChanges() {}

  /** The grant for what a person's login left in their browser. */
  static Grant ofPerson(Account account, BrowserState state, Client client, Instant now) {
    Step.Done done = account.adapter().adopt(account, state);
    return Grant.of(done, now, state.cookies(), client, new Grant.Capture(state, null));
  }

  /** The grant that takes the place of one whose injected values a page has replaced. */
  static Grant applied(Login given, BrowserState changes, Instant now) {
    Grant old = given.grant();
    BrowserState before = given.state();
    BrowserState after = BrowserState.builder().add(before).add(changes).build();
    if (after.equals(before)) {
      return old;
    }
    BrowserState.Builder jar = BrowserState.builder();
    old.cookies().forEach(jar::cookie);
    changes.cookies().forEach(jar::cookie);
    List<Cookie> cookies = jar.build().cookies();
    // Servers reissue cookies all the time. That spends nothing that the adapter saved.
    boolean reissue = sameStorage(before, after) && !lostSavedCookie(old, cookies);
    if (reissue && old.capture() == null) {
      Grant next = old.withCookies(cookies);
      // An adapter that makes a cookie out of a saved token would go on injecting the spent one.
      if (new Login(given.account(), next, true).state().cookies().containsAll(changes.cookies())) {
        return next;
      }
      reissue = false;
    }
    Grant next =
        old.byPerson()
            ? ofPerson(given.account(), after, old.client(), now)
            : old.ownedBy(new Grant.Capture(after, Origin.of(given.account().env().app())));
    return reissue ? next.asKinOf(old) : next;
  }

  private static boolean sameStorage(BrowserState before, BrowserState after) {
    return after.origins().stream()
        .allMatch(
            origin ->
                before.localStorage(origin).equals(after.localStorage(origin))
                    && before.sessionStorage(origin).equals(after.sessionStorage(origin))
                    && before.indexedDb(origin).equals(after.indexedDb(origin)));
  }

  private static boolean lostSavedCookie(Grant old, List<Cookie> now) {
    List<Secret> gone = new ArrayList<>(old.cookies().stream().map(Cookie::value).toList());
    gone.removeAll(now.stream().map(Cookie::value).toList());
    return gone.stream().anyMatch(v -> old.saved().containsValue(v) || v.equals(old.bearer()));
  }
}
