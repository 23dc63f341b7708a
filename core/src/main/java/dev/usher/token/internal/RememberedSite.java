package dev.usher.token.internal;

import dev.usher.net.Origin;
import dev.usher.state.BrowserState;
import dev.usher.token.Account;
import dev.usher.token.Attempt;
import dev.usher.token.EnvSpec;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.Step;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import okhttp3.HttpUrl;

/**
 * Stands in for the adapter of a site that has none, so that a person's login there can be cached.
 *
 * @param id new for each login, so that no process mistakes a forgotten one for its successor
 * @param caller the one caller that may use it; empty for all
 * @param expiresAt the end that the person was told of, which no use of the login puts off
 */
public record RememberedSite(
    String id, List<Origin> origins, Optional<String> caller, Instant expiresAt)
    implements FrontendAdapter {

  /** The account for a new login. */
  public static Account create(List<Origin> origins, Optional<String> caller, Instant expiresAt) {
    return new RememberedSite(UUID.randomUUID().toString(), origins, caller, expiresAt).account();
  }

  /** Whether an origin differs from one of these at most in its subdomain. */
  public static boolean isBeside(List<Origin> origins, Origin other) {
    return origins.stream()
        .filter(own -> own.scheme().equals(other.scheme()) && own.port() == other.port())
        .anyMatch(own -> isOneSite(own.host(), other.host()));
  }

  /** Whether two hosts have one registrable domain, as a browser has it. */
  public static boolean isOneSite(String host, String other) {
    return site(host).equals(site(other));
  }

  private static String site(String host) {
    HttpUrl url = HttpUrl.parse("http://" + host);
    return url == null ? host : Objects.requireNonNullElse(url.topPrivateDomain(), host);
  }

  /** Whether a session that opens there is given this login. */
  public boolean serves(Origin origin) {
    return isBeside(origins, origin);
  }

  public Account account() {
    return env(id).defaultUser();
  }

  @Override
  public String name() {
    return "remembered";
  }

  @Override
  public List<EnvSpec> envs() {
    EnvSpec.Builder env = EnvSpec.builder(id, origins.get(0).toString());
    origins.forEach(origin -> env.loginOrigin(origin.toString()));
    return List.of(env.build());
  }

  @Override
  public Step login(Attempt attempt) {
    return Step.humanRequired();
  }

  @Override
  public Step.Done adopt(Account account, BrowserState state) {
    return Step.done().expiresAt(expiresAt);
  }
}
