package dev.usher.tools.internal.ask;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.session.internal.SessionAccess;
import dev.usher.state.BrowserState;
import dev.usher.token.Account;
import dev.usher.token.internal.Logins;
import dev.usher.token.internal.RememberedSite;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The logins that people have made for agents on sites with no adapter. Each is an entry of the
 * login cache, so it is sealed, follows a page's cookies and never changes user, as any other does.
 */
public final class RememberedLogins {
  /**
   * What became of a login.
   *
   * @param login null if it was not kept
   */
  public record Kept(@Nullable Account login, String message) {
    static Kept failed(UsherException e) {
      return new Kept(null, "The login could not be kept (" + e.code() + ").");
    }

    ObjectNode addTo(ObjectNode status) {
      return status
          .put("message", status.path("message").asText() + " " + message)
          .put("remembered", login != null);
    }
  }

  private final SessionManager manager;
  private final Optional<Logins> logins;
  private final Duration lifetime;
  private final boolean shared;

  /**
   * @param lifetime zero to remember nothing, and to use nothing that was remembered
   * @param shared whether all callers use the same logins
   */
  public RememberedLogins(SessionManager manager, Duration lifetime, boolean shared) {
    this.manager = manager;
    this.lifetime = lifetime;
    this.shared = shared;
    logins = SessionAccess.get().logins(manager).filter(unused -> !lifetime.isZero());
  }

  /** An env's session has its adapter's login, and a desktop's browser keeps its own. */
  public boolean canKeep(Session session) {
    return logins.isPresent()
        && session.account().isEmpty()
        && !SessionAccess.of(session).isAttached();
  }

  /** A caller's logins, newest first. The store is asked, since another process may forget one. */
  public List<RememberedSite> of(String caller) {
    return logins.map(cache -> cache.remembered(holder(caller))).orElse(List.of());
  }

  /** The login that a session has, unless it has been forgotten since. */
  Optional<RememberedSite> heldBy(Session session) {
    return SessionAccess.of(session)
        .login()
        .flatMap(
            login ->
                of(session.owner().orElseThrow()).stream()
                    .filter(site -> site.id().equals(login.account().env().name()))
                    .findAny());
  }

  /** Opens a URL with the caller's login for its origin, or else for another host of its site. */
  public Optional<Session> open(String caller, URI url, SessionOptions options) {
    Origin origin = Origin.of(url);
    List<RememberedSite> candidates =
        of(caller).stream()
            .filter(site -> site.serves(origin))
            .sorted(Comparator.comparing(site -> !site.origins().contains(origin)))
            .toList();
    for (RememberedSite site : candidates) {
      try {
        return Optional.of(
            SessionAccess.get().openRemembered(manager, site.account(), url, options));
      } catch (UsherException e) {
        // It has just ended, or was made through another proxy.
        if (e.code() != ErrorCode.HUMAN_REQUIRED) {
          throw e;
        }
      }
    }
    return Optional.empty();
  }

  /** What the person is told, to follow "Let" or "Sharing lets". */
  public String notice(String where) {
    return "%s stay logged in for %s to %s"
        .formatted(shared ? "every agent here" : "the agent", inWords(lifetime), where);
  }

  /** Keeps what the session holds for these origins' sites, in place of any earlier login there. */
  Kept keep(Session session, List<Origin> origins) {
    String caller = session.owner().orElseThrow();
    try {
      BrowserState state = onSitesOf(origins, session.capture().state());
      if (state.isEmpty()) {
        return new Kept(null, "The site left no cookie or storage, so no login was kept.");
      }
      List<RememberedSite> earlier = of(caller);
      Instant end = logins.orElseThrow().clock().instant().plus(lifetime);
      Account site = RememberedSite.create(origins, holder(caller), end);
      SessionAccess.of(session).keepLogin(site, state);
      earlier.stream()
          .filter(old -> origins.contains(old.origins().get(0)))
          .forEach(old -> forget(old.account()));
      return new Kept(
          site, "A session_open with a url on " + origins.get(0) + " now starts as this one is.");
    } catch (UsherException e) {
      return Kept.failed(e);
    }
  }

  void forget(Account login) {
    logins.orElseThrow().forget(login);
  }

  /** An app's API often has a host of its own beside it, with cookies that the app needs. */
  private static BrowserState onSitesOf(List<Origin> origins, BrowserState all) {
    BrowserState.Builder kept = BrowserState.builder().add(all.only(origins));
    all.cookies().stream()
        .filter(
            cookie ->
                origins.stream()
                    .anyMatch(at -> RememberedSite.isOneSite(at.host(), cookie.domain())))
        .forEach(kept::cookie);
    return kept.build();
  }

  private Optional<String> holder(String caller) {
    return shared ? Optional.empty() : Optional.of(caller);
  }

  /** Rounded up, so that the person is never told of less than is so. */
  private static String inWords(Duration time) {
    long minutes = time.plusMinutes(1).minusNanos(1).toMinutes();
    long hours = (minutes + 59) / 60;
    if (minutes < 120) {
      return minutes == 1 ? "a minute" : minutes + " minutes";
    }
    return hours < 48 ? hours + " hours" : (hours + 23) / 24 + " days";
  }
}
