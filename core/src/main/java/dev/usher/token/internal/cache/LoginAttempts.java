package dev.usher.token.internal.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.token.Account;
import dev.usher.token.internal.credential.AttemptCredentials;
import dev.usher.token.internal.credential.CoolDowns;
import dev.usher.token.internal.credential.CredentialReader;
import dev.usher.token.internal.grant.Grant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Runs whatever sends a user's credentials under their cool-down, and tells the listeners. */
final class LoginAttempts {
  private final CredentialReader reader;
  private final CoolDowns coolDowns;
  private final LoginEvents events;

  /** The digests of what was sent, for each login that an adapter's steps have just made. */
  private final Cache<Grant, Map<String, String>> sent = Caffeine.newBuilder().weakKeys().build();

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
        coolDowns.begin(credentials.account(), credentials.digests(), e.code());
      }
      throw e;
    }
  }

  /** Notes that steps made this login. Only their rules say that the credentials were good. */
  Grant madeBySteps(Grant grant, AttemptCredentials credentials) {
    if (!credentials.digests().isEmpty()) {
      sent.put(grant, credentials.digests());
    }
    return grant;
  }

  boolean isMadeBySteps(Grant grant) {
    return sent.getIfPresent(grant) != null;
  }

  void coolDown(Account account, Grant grant, ErrorCode code) {
    Optional.ofNullable(sent.getIfPresent(grant))
        .ifPresent(used -> coolDowns.begin(account, used, code));
  }
}
