package dev.usher.token.internal.passkey;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.Account;
import dev.usher.token.CredentialSource;
import java.util.Optional;

/** A user's passkey, for one login under the account's lock. */
public final class UsersPasskey {
  private final Account account;
  private final PasskeyTable table;
  private final Optional<CredentialSource> source;
  private final Redactor redactor;
  private Optional<Passkey> key = Optional.empty();

  public UsersPasskey(Account account, PasskeyTable table, PasskeySpec spec, Redactor redactor) {
    this.account = account;
    this.table = table;
    source = Optional.ofNullable(spec.source());
    this.redactor = redactor;
  }

  /** Whether there is a key to sign with. A source is not read for this. */
  public boolean exists() {
    return source.isPresent() || key().isPresent();
  }

  private Optional<Passkey> key() {
    if (key.isEmpty()) {
      key = source.map(it -> parse(it.read(account, "passkey"))).or(() -> table.load(account));
      key.ifPresent(it -> redactor.add(it.privateKey()));
    }
    return key;
  }

  private Passkey parse(Secret text) {
    return Passkey.parse(text.reveal())
        .orElseThrow(
            () ->
                new UsherException(
                    ErrorCode.CREDENTIAL_UNAVAILABLE,
                    "The passkey of %s is not a JSON object with an rpId, and a credentialId and privateKey in base64. Check its source."
                        .formatted(account)));
  }

  /** The key, ready for exactly one signature, whose count has been saved. */
  public Optional<Passkey> forNextSignature() {
    return key().map(it -> it.countedTo(table.reserveCount(it) - 1));
  }

  /** Stores a key that the site is about to be given. */
  public void keep(Passkey made) {
    redactor.add(made.privateKey());
    if (!table.add(account, made)) {
      throw alreadyStored(account);
    }
  }

  public static UsherException alreadyStored(Account account) {
    return new UsherException(
        ErrorCode.CONFLICT,
        "A passkey is stored for %s already. To make another, first run `usher passkey remove`."
            .formatted(account));
  }
}
