package dev.usher.token.internal.passkey;

import dev.usher.secret.Secret;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import dev.usher.token.internal.Logins;
import java.util.Optional;

/** A made-up passkey for the sample store, put there and read with no browser. */
public final class SamplePasskey {
  public static final Passkey KEY =
      new Passkey("AQID", "shop.example", Secret.of("BAUG"), "BwgJ", 7, true, false);

  private SamplePasskey() {}

  public static void add(TokenManager tokens, Account account) {
    Logins.of(tokens).passkeys().add(account, KEY);
  }

  public static Optional<Passkey> of(TokenManager tokens, Account account) {
    return Logins.of(tokens).passkeys().load(account);
  }
}
