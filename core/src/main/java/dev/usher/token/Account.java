package dev.usher.token;

import dev.usher.internal.Digests;
import dev.usher.token.internal.TokenAccess;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A user in an env: whom to log in as, and where. Immutable, and cheap to keep. */
public final class Account {
  static {
    TokenAccess.install(new TokenInternals());
  }

  private final Env env;
  private final UserSpec user;
  private final String key;
  private final String serverKey;

  Account(Env env, UserSpec user) {
    this.env = env;
    this.user = user;
    serverKey = Digests.of(env.realm(), env.realmDigest(), user.username);
    key = Digests.of(serverKey, env.adapter().name(), user.name);
  }

  /** The env. */
  public Env env() {
    return env;
  }

  /** The name that callers know the user by. */
  public String user() {
    return user.name;
  }

  /** The name that the app knows the user by. */
  public String username() {
    return user.username;
  }

  /** Whether the user has a source for a credential, such as {@code totp}. It is not read. */
  public boolean hasCredential(String name) {
    return user.credentials.containsKey(name);
  }

  UserSpec spec() {
    return user;
  }

  Optional<CredentialSource> source(String name) {
    return Optional.ofNullable(user.credentials.get(name));
  }

  /** Equal for the accounts that share a login. */
  String key() {
    return key;
  }

  /** Equal for the accounts that the server sees as one, which share a lock and a cool-down. */
  String serverKey() {
    return serverKey;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Account that
        && key.equals(that.key)
        && env.name().equals(that.env.name());
  }

  @Override
  public int hashCode() {
    return key.hashCode();
  }

  @Override
  public String toString() {
    return user.name + " on " + env;
  }
}
