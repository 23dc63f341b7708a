package dev.usher.form.internal;

import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.token.Account;
import dev.usher.token.internal.GuardedCredentials;
import dev.usher.token.internal.credential.CredentialRule;
import dev.usher.token.internal.mail.ExpectedMail;
import dev.usher.token.internal.passkey.UsersPasskey;
import java.util.Optional;

/** An account's credentials, as one attempt of the ladder gives them out. */
public record AccountCredentials(Account account, GuardedCredentials attempt)
    implements FormCredentials {
  @Override
  public String username() {
    return account.username();
  }

  @Override
  public Secret credential(String name, String url) {
    return attempt.typeInto(Origin.of(url), name);
  }

  @Override
  public boolean hasTotp() {
    return account.hasCredential("totp");
  }

  @Override
  public Optional<UsherException> objection(String url) {
    return CredentialRule.objection(account, url);
  }

  @Override
  public boolean hasPassword() {
    return account.hasCredential("password");
  }

  @Override
  public Optional<ExpectedMail> mail() {
    return attempt.mail();
  }

  @Override
  public Optional<UsersPasskey> passkey() {
    return attempt.passkey();
  }
}
