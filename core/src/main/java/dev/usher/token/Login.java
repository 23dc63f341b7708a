package dev.usher.token;

import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.token.internal.grant.Grant;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An account's login at one moment. Immutable: a refresh makes a new one, so ask the {@link
 * TokenManager} each time and do not keep it. {@link #toString()} shows no secret.
 */
public final class Login {
  private final Account account;
  private final Grant grant;
  private final boolean cached;

  Login(Account account, Grant grant, boolean cached) {
    this.account = account;
    this.grant = grant;
    this.cached = cached;
  }

  /** Whose it is, in the env that it was asked for in. */
  public Account account() {
    return account;
  }

  /** The token for API calls, if the adapter names one. */
  public Optional<Secret> bearer() {
    return Optional.ofNullable(grant.bearer());
  }

  /** When it ends. */
  public Instant expiresAt() {
    return grant.life().end();
  }

  /** Whether the call was served without a login or a refresh of its own. */
  public boolean cached() {
    return cached;
  }

  /** What a browser needs to be logged in. */
  public BrowserState state() {
    Grant.Capture capture = grant.capture();
    return capture == null ? account.env().adapter().inject(this) : capture.state();
  }

  /** Every value that the adapter saved, by name. */
  public Map<String, Secret> saved() {
    return grant.saved();
  }

  /** One value that the adapter saved. */
  public Optional<Secret> saved(String name) {
    return Optional.ofNullable(grant.saved().get(name));
  }

  /** Every cookie that the servers set, with its attributes. */
  public List<Cookie> cookies() {
    return grant.cookies();
  }

  Grant grant() {
    return grant;
  }

  @Override
  public String toString() {
    return "Login[" + account + ", until " + expiresAt() + "]";
  }
}
