package dev.usher.token.internal.cache;

import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.SecretNames;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.state.internal.StateCookies;
import dev.usher.token.Account;
import dev.usher.token.internal.BrowserLogin;
import dev.usher.token.internal.PageChange;
import dev.usher.token.internal.TokenAccess;
import dev.usher.token.internal.grant.FlowResult;
import dev.usher.token.internal.grant.Grant;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what a login has become, now that a browser has changed it or made it. */
final class PageChanges {
  private final Account account;
  private final Grant old;
  private final PageChange change;
  private final Instant now;
  private final BrowserState before;
  private final BrowserState after;
  private final StateValues values;
  private final List<Cookie> cookies;

  PageChanges(Account account, Grant old, PageChange change, Instant now) {
    this.account = account;
    this.old = old;
    this.change = change;
    this.now = now;
    before = stateOf(old);
    BrowserState laidOver = BrowserState.builder().add(before).add(change.replaced()).build();
    after = StateCookies.replace(laidOver, changed(before.cookies()));
    values = StateValues.of(after);
    cookies = changed(old.cookies());
  }

  /** The grant for what a login left in a browser. */
  static Grant captured(Account account, BrowserLogin made, Grant.Maker maker, Instant now) {
    FlowResult result =
        TokenAccess.get().result(account.env().adapter().adopt(account, made.state()));
    Grant.Capture capture = new Grant.Capture(made.state(), maker, null, made.notes());
    return Grant.of(result, now, made.state().cookies(), made.client(), capture);
  }

  private List<Cookie> changed(List<Cookie> earlier) {
    BrowserState.Builder jar = BrowserState.builder();
    earlier.stream().filter(cookie -> !isRemoved(cookie)).forEach(jar::cookie);
    change.replaced().cookies().forEach(jar::cookie);
    return jar.build().cookies();
  }

  private boolean isRemoved(Cookie cookie) {
    return change.removed().stream()
        .anyMatch(
            gone ->
                gone.name().equals(cookie.name())
                    && gone.domain().equals(cookie.domain())
                    && gone.path().equals(cookie.path()));
  }

  private BrowserState stateOf(Grant grant) {
    return TokenAccess.get().login(account, grant, true).state();
  }

  boolean isEmpty() {
    return after.equals(before);
  }

  private boolean changesOnlyCookies() {
    return StateCookies.replace(before, after.cookies()).equals(after);
  }

  /** Servers reissue cookies all the time. That spends nothing that the adapter saved. */
  boolean isReissue() {
    List<Secret> gone = new ArrayList<>(old.cookies().stream().map(Cookie::value).toList());
    gone.removeAll(cookies.stream().map(Cookie::value).toList());
    return changesOnlyCookies()
        && gone.stream().noneMatch(v -> old.saved().containsValue(v) || v.equals(old.bearer()))
        // An adapter that makes a cookie out of a saved token would go on injecting the spent one.
        && stateOf(old.withCookies(cookies)).cookies().containsAll(change.replaced().cookies());
  }

  /** Whether the page has exchanged a token of Usher's, which is then of no more use. */
  boolean spendsToken() {
    if (old.capture() != null && !old.isPagesOwn()) {
      return false;
    }
    return !isReissue()
        && StateValues.of(before).lostIn(values).stream()
            .anyMatch(
                lost ->
                    SecretNames.isTokenLike(lost) || old.saved().containsValue(Secret.of(lost)));
  }

  /** The grant that takes the old one's place. */
  Grant grant() {
    boolean reissue = isReissue();
    Grant next;
    if (old.byPerson()) {
      next = captured(account, new BrowserLogin(after, old.client()), Grant.Maker.PERSON, now);
    } else if (old.capture() != null) {
      next = old.withState(after);
    } else {
      next =
          reissue ? old.withCookies(cookies) : old.ownedBy(Origin.of(account.env().app()), after);
    }
    return reissue ? next.asKinOf(old) : next;
  }

  /**
   * The old grant with the tokens and cookies that the page now holds, and no others.
   *
   * @param beforePage shows where a page keeps each token, if the login is a page's own
   */
  Grant asHeld(@Nullable Grant beforePage) {
    Grant named = withNamedTokens(beforePage);
    StateValues given = StateValues.of(stateOf(named));
    Map<String, Secret> saved = new HashMap<>();
    named
        .saved()
        .forEach(
            (name, value) ->
                given.successor(value, values).ifPresent(next -> saved.put(name, next)));
    Optional<Secret> bearer =
        Optional.ofNullable(named.bearer()).flatMap(value -> given.successor(value, values));
    return old.withCookies(cookies).withTokens(saved, bearer.orElse(null));
  }

  private Grant withNamedTokens(@Nullable Grant beforePage) {
    if (!old.isPagesOwn()) {
      return old;
    }
    if (beforePage != null) {
      return beforePage;
    }
    try {
      return captured(account, new BrowserLogin(before, old.client()), Grant.Maker.USHER, now);
    } catch (UsherException unreadable) {
      return old;
    }
  }

  /** A grant with which verify asks about the page's new values, and not about the old ones. */
  Optional<Grant> forVerify(@Nullable Grant beforePage) {
    Grant probe = asHeld(beforePage);
    Set<String> earlier = Set.copyOf(StateValues.of(before).byPlace().values());
    if (Stream.concat(probe.saved().values().stream(), Stream.ofNullable(probe.bearer()))
        .anyMatch(token -> !earlier.contains(token.reveal()))) {
      return Optional.of(probe);
    }
    // The old tokens would answer for the old user, whatever the cookies now say.
    boolean byCookies = changesOnlyCookies() || (old.capture() != null && noStoredTokenLost());
    return byCookies ? Optional.of(probe.withTokens(Map.of(), null)) : Optional.empty();
  }

  /** A captured login has all of a page's storage, most of which is no credential. */
  private boolean noStoredTokenLost() {
    StateValues storage = StateValues.of(StateCookies.replace(before, List.of()));
    return storage.lostIn(values).stream().noneMatch(SecretNames::isTokenLike);
  }

  /** Whether each new JWT is about someone whom the old ones were about; empty if none says. */
  Optional<Boolean> keepsJwtSubject() {
    Map<Secret, String> earlier = StateValues.of(before).jwtSubjects();
    Map<Secret, String> added = values.jwtSubjects();
    added.keySet().removeAll(earlier.keySet());
    return earlier.isEmpty() || added.isEmpty()
        ? Optional.empty()
        : Optional.of(earlier.values().containsAll(added.values()));
  }
}
