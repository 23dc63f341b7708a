package dev.usher.token.internal.grant;

import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.state.internal.StateCookies;
import dev.usher.state.internal.StateSecrets;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a login yielded, apart from any env: the thing that is cached and stored.
 *
 * @param id new with every change of value, so that a report can name exactly one grant
 * @param lineage the same for grants that differ only by cookies that were reissued to a page
 * @param client who it was made for, or by
 * @param refreshable false once a refresh has been refused, and for anything captured
 * @param capture the state to inject whole, if it came out of a browser
 */
public record Grant(
    String id,
    String lineage,
    Lifetime life,
    Map<String, Secret> saved,
    @Nullable Secret bearer,
    List<Cookie> cookies,
    Client client,
    boolean refreshable,
    @Nullable Capture capture) {

  /** Who made the state that came out of a browser. */
  public enum Maker {
    /** By filling in the login form. */
    USHER,
    PERSON,
    /** By rotating its own token. */
    PAGE
  }

  /**
   * State from a browser.
   *
   * @param page the app whose page made it, if one did
   * @param notes what the rung that made it learned about the app
   */
  public record Capture(
      BrowserState state, Maker maker, @Nullable Origin page, Map<String, Secret> notes) {
    Capture with(BrowserState next) {
      return new Capture(next, maker, page, notes);
    }
  }

  /** The grant that a flow's last step describes. */
  public static Grant of(
      FlowResult done, Instant start, List<Cookie> cookies, Client client, @Nullable Capture from) {
    Lifetime life = Lifetime.between(start, done.expiry().end(start, done.bearer(), cookies));
    return new Grant(
        newId(), newId(), life, done.saved(), done.bearer(), cookies, client, from == null, from);
  }

  private static String newId() {
    return UUID.randomUUID().toString();
  }

  public boolean isSameAs(@Nullable Grant other) {
    return other != null && id.equals(other.id);
  }

  public boolean isKinOf(@Nullable Grant other) {
    return other != null && lineage.equals(other.lineage);
  }

  public boolean byPerson() {
    return capture != null && capture.maker() == Maker.PERSON;
  }

  public boolean isPagesOwn() {
    return owningPage() != null;
  }

  /** Whether Usher made it, and so can make another. */
  public boolean isUshersOwn() {
    return capture == null || (capture.maker() == Maker.USHER && !isPlaceholder());
  }

  /** Whether it logs nobody in, and only says that each session must fill in the form itself. */
  public boolean isPlaceholder() {
    return capture != null && capture.maker() == Maker.USHER && capture.state().isEmpty();
  }

  public @Nullable Origin owningPage() {
    return capture == null ? null : capture.page();
  }

  /** What nothing can renew unaided is fresh until it expires. */
  public long staleAt() {
    return isUshersOwn() ? life.staleAt() : life.expiredAt();
  }

  /** How to appear when using it: as the browser that made it, or else as the caller. */
  public Client clientFor(Client caller) {
    return capture == null || isPagesOwn() ? caller.or(client) : client.or(caller);
  }

  /** This grant, cut short if the time lies within its life. */
  public Grant endingBy(Instant end) {
    long millis = end.isBefore(life.end()) ? end.toEpochMilli() : life.endMillis();
    Lifetime cut = millis > life.startMillis() ? new Lifetime(life.startMillis(), millis) : life;
    return new Grant(id, lineage, cut, saved, bearer, cookies, client, refreshable, capture);
  }

  public Grant withoutRefresh() {
    return new Grant(id, lineage, life, saved, bearer, cookies, client, false, capture);
  }

  public Grant withCookies(List<Cookie> jar) {
    Capture state =
        capture == null ? null : capture.with(StateCookies.replace(capture.state(), jar));
    return new Grant(newId(), lineage, life, saved, bearer, jar, client, refreshable, state);
  }

  /** This very grant, unless the jar has a new value for one of its cookies. */
  public Grant withReissued(List<Cookie> jar) {
    List<Secret> values = jar.stream().map(Cookie::value).toList();
    boolean same =
        cookies.stream()
            .allMatch(cookie -> values.contains(cookie.value()) || hasEnded(cookie, jar));
    return same ? this : withCookies(jar);
  }

  private static boolean hasEnded(Cookie cookie, List<Cookie> jar) {
    return jar.stream().map(StateCookies::family).noneMatch(StateCookies.family(cookie)::equals);
  }

  public Grant withTokens(Map<String, Secret> values, @Nullable Secret token) {
    return new Grant(id, lineage, life, values, token, cookies, client, false, capture);
  }

  /** A captured grant whose page has changed more than cookies. */
  public Grant withState(BrowserState state) {
    Capture next = Objects.requireNonNull(capture).with(state);
    return new Grant(newId(), newId(), life, saved, bearer, state.cookies(), client, false, next);
  }

  /**
   * Keeps nothing of ours: a refresh with a token that the page has spent could end its new one.
   */
  public Grant ownedBy(Origin page, BrowserState state) {
    Capture own = new Capture(state, Maker.PAGE, page, Map.of());
    return new Grant(newId(), newId(), life, Map.of(), null, state.cookies(), client, false, own);
  }

  public Grant asKinOf(Grant other) {
    return new Grant(id, other.lineage, life, saved, bearer, cookies, client, refreshable, capture);
  }

  static void addSecretsTo(Redactor redactor, @Nullable Secret bearer, Map<String, Secret> saved) {
    if (bearer != null) {
      redactor.add(bearer);
    }
    saved.forEach((name, value) -> StateSecrets.add(redactor, name, value));
  }

  public void addSecretsTo(Redactor redactor) {
    addSecretsTo(redactor, bearer, saved);
    cookies.forEach(cookie -> StateSecrets.add(redactor, cookie.name(), cookie.value()));
    if (capture != null) {
      StateSecrets.addTo(redactor, capture.state());
    }
  }
}
