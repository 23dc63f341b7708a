package dev.usher.token;

import java.util.HashMap;
import java.util.Map;

/** A user as an adapter declares it. Immutable: each setter returns a changed copy. */
public final class UserSpec {
  static final String PASSWORD = "password";
  static final String TOTP = "totp";

  final String name;
  final String username;
  final Map<String, CredentialSource> credentials;

  private UserSpec(String name, String username, Map<String, CredentialSource> credentials) {
    this.name = name;
    this.username = username;
    this.credentials = credentials;
  }

  /** A user whom callers know by this name. It is also the default user name. */
  public static UserSpec named(String name) {
    return new UserSpec(name, name, Map.of());
  }

  /** Sets the name that the app knows the user by, such as an email address. */
  public UserSpec username(String username) {
    return new UserSpec(name, username, credentials);
  }

  /** Sets where the password comes from. */
  public UserSpec password(CredentialSource source) {
    return credential(PASSWORD, source);
  }

  /** Sets where the TOTP seed comes from: base32, or an {@code otpauth://totp/} URI. */
  public UserSpec totp(CredentialSource source) {
    return credential(TOTP, source);
  }

  /** Adds a credential, such as a client secret. It is guarded as a password is. */
  public UserSpec credential(String credential, CredentialSource source) {
    Map<String, CredentialSource> more = new HashMap<>(credentials);
    more.put(credential, source);
    return new UserSpec(name, username, Map.copyOf(more));
  }

  @Override
  public String toString() {
    return name;
  }
}
