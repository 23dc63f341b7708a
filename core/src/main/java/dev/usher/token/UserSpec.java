package dev.usher.token;

import dev.usher.token.internal.mail.MailboxSpec;
import dev.usher.token.internal.passkey.PasskeySpec;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A user as an adapter declares it. Immutable: each setter returns a changed copy. */
public final class UserSpec {
  static final String PASSWORD = "password";
  static final String TOTP = "totp";

  final String name;
  final String username;
  final Map<String, CredentialSource> credentials;

  /** Apart from the credentials, which an adapter can send and an agent can have typed. */
  final @Nullable MailboxSpec mailbox;

  final @Nullable PasskeySpec passkey;

  private UserSpec(
      String name,
      String username,
      Map<String, CredentialSource> credentials,
      @Nullable MailboxSpec mailbox,
      @Nullable PasskeySpec passkey) {
    this.mailbox = mailbox;
    this.passkey = passkey;
    this.name = name;
    this.username = username;
    this.credentials = credentials;
  }

  /** A user whom callers know by this name. It is also the default user name. */
  public static UserSpec named(String name) {
    return new UserSpec(name, name, Map.of(), null, null);
  }

  /** Sets the name that the app knows the user by, such as an email address. */
  public UserSpec username(String username) {
    return new UserSpec(name, username, credentials, mailbox, passkey);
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
    return new UserSpec(name, username, Map.copyOf(more), mailbox, passkey);
  }

  /** Sets where the user's login codes and links arrive. */
  public UserSpec mailbox(Mailbox where) {
    return new UserSpec(name, username, credentials, where.spec, passkey);
  }

  /** Has logins through the form use the passkey that {@code usher passkey add} has stored. */
  public UserSpec storedPasskey() {
    return new UserSpec(name, username, credentials, mailbox, new PasskeySpec(null));
  }

  /**
   * Sets where a passkey for logins through the form comes from: JSON with an {@code rpId}, and a
   * {@code credentialId}, {@code privateKey} (PKCS #8) and perhaps {@code userHandle} in base64.
   */
  public UserSpec passkey(CredentialSource source) {
    return new UserSpec(name, username, credentials, mailbox, new PasskeySpec(source));
  }

  UserSpec withoutPassword() {
    Map<String, CredentialSource> rest = new HashMap<>(credentials);
    rest.remove(PASSWORD);
    return new UserSpec(name, username, Map.copyOf(rest), mailbox, passkey);
  }

  @Override
  public String toString() {
    return name;
  }
}
