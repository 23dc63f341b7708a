package dev.usher.token.internal.cache;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.token.Account;
import dev.usher.token.internal.credential.AttemptCredentials;
import dev.usher.token.internal.credential.CoolDowns;
import dev.usher.token.internal.credential.CredentialReader;
import dev.usher.token.internal.grant.Grant;
import java.util.function.Function;

/** Runs whatever sends a user's credentials under their cool-down, and tells the listeners. */
final class LoginAttempts {
  private final CredentialReader reader;
  private final CoolDowns coolDowns;
  private final LoginEvents events;

  LoginAttempts(CredentialReader reader, CoolDowns coolDowns, LoginEvents events) {
    this.reader = reader;
    this.coolDowns = coolDowns;
    this.events = events;
  }

  /** Logs in, unless these very credentials were refused a moment ago and it is not forced. */
  Grant run(Account account, boolean forced, Function<AttemptCredentials, Grant> login) {
    return run(account, forced, true, login);
  }

  /** The same for steps that may only pass on to the form, which is no failure to tell of. */
  Grant runBeforeForm(Account account, boolean forced, Function<AttemptCredentials, Grant> login) {
    return run(account, forced, false, login);
  }

  private Grant run(
      Account account, boolean forced, boolean isLast, Function<AttemptCredentials, Grant> login) {
    AttemptCredentials credentials = reader.forAttempt(account);
    if (!forced) {
      coolDowns.enforce(account, credentials);
    }
    Grant grant = events.login(account, isLast, () -> coolingDownIfRefused(credentials, login));
    if (forced) {
      coolDowns.end(account, credentials);
    }
    return grant;
  }

  private Grant coolingDownIfRefused(
      AttemptCredentials credentials, Function<AttemptCredentials, Grant> login) {
    try (credentials) {
      return login.apply(credentials);
    } catch (UsherException e) {
      if (e.code() == ErrorCode.BAD_CREDENTIALS || e.code() == ErrorCode.LOCKED) {
        coolDowns.begin(credentials.account(), credentials, e.code());
      }
      throw e;
    }
  }
}
