package dev.usher.token;

import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.state.internal.StateSecrets;
import dev.usher.token.internal.Client;
import java.time.Instant;
import java.util.List;
import java.util.Map;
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
record Grant(
    String id,
    String lineage,
    Lifetime life,
    Map<String, Secret> saved,
    @Nullable Secret bearer,
    List<Cookie> cookies,
    Client client,
    boolean refreshable,
    @Nullable Capture capture) {

  /**
   * State from a browser.
   *
   * @param page the app whose page rotated its own token, or null if a person logged in
   */
  record Capture(BrowserState state, @Nullable Origin page) {}

  /** The grant that a flow's last step describes. */
  static Grant of(
      Step.Done done, Instant start, List<Cookie> cookies, Client client, @Nullable Capture from) {
    Lifetime life = Lifetime.between(start, done.expiry.end(start, done.bearer, cookies));
    return new Grant(
        newId(), newId(), life, done.saved, done.bearer, cookies, client, from == null, from);
  }

  private static String newId() {
    return UUID.randomUUID().toString();
  }

  boolean isSameAs(@Nullable Grant other) {
    return other != null && id.equals(other.id);
  }

  boolean isKinOf(@Nullable Grant other) {
    return other != null && lineage.equals(other.lineage);
  }

  boolean byPerson() {
    return capture != null && capture.page() == null;
  }

  boolean isPagesOwn() {
    return capture != null && capture.page() != null;
  }

  /** Nothing can renew captured state unaided, so it is fresh until it expires. */
  long staleAt() {
    return capture == null ? life.staleAt() : life.expiredAt();
  }

  /** A page's own state has no bearer, and is of no use to another app of the realm. */
  boolean suits(Caller caller) {
    return capture == null
        || capture.page() == null
        || (caller.isBrowser() && capture.page().equals(Origin.of(caller.account().env().app())));
  }

  Grant withoutRefresh() {
    return new Grant(id, lineage, life, saved, bearer, cookies, client, false, capture);
  }

  Grant withCookies(List<Cookie> jar) {
    return new Grant(newId(), lineage, life, saved, bearer, jar, client, refreshable, capture);
  }

  /**
   * Keeps nothing of ours: a refresh with a token that the page has spent could end its new one.
   */
  Grant ownedBy(Capture page) {
    List<Cookie> jar = page.state().cookies();
    return new Grant(newId(), newId(), life, Map.of(), null, jar, client, false, page);
  }

  Grant asKinOf(Grant other) {
    return new Grant(id, other.lineage, life, saved, bearer, cookies, client, refreshable, capture);
  }

  static void addSecretsTo(Redactor redactor, @Nullable Secret bearer, Map<String, Secret> saved) {
    if (bearer != null) {
      redactor.add(bearer);
    }
    saved.forEach((name, value) -> StateSecrets.add(redactor, name, value));
  }

  void addSecretsTo(Redactor redactor) {
    addSecretsTo(redactor, bearer, saved);
    cookies.forEach(cookie -> StateSecrets.add(redactor, cookie.name(), cookie.value()));
    if (capture != null) {
      StateSecrets.addTo(redactor, capture.state());
    }
  }
}
