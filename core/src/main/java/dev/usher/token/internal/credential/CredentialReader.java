package dev.usher.token.internal.credential;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.Account;
import dev.usher.token.internal.TokenAccess;
import java.util.function.BiFunction;

/** Gives each attempt its credentials, and has the account's sessions redact what it read. */
public final class CredentialReader {
  /** Weak, so that a password is forgotten with the last login or session of its account. */
  private final Cache<String, Redactor> redactors = Caffeine.newBuilder().weakValues().build();

  private final BiFunction<String, Totp, Secret> codes;
  private final FactorSources factors;

  /**
   * @param codes gives an unused one-time code, for a user name and a seed
   */
  public CredentialReader(BiFunction<String, Totp, Secret> codes, FactorSources factors) {
    this.factors = factors;
    this.codes = codes;
  }

  /**
   * Knows the credentials read so far. Tokens go to its children, so that a long run of rotations
   * cannot crowd a password out.
   */
  public Redactor redactorOf(Account account) {
    return redactors.get(TokenAccess.get().serverKey(account), unused -> new Redactor());
  }

  /** The account's credentials for one attempt, as yet unread. */
  public AttemptCredentials forAttempt(Account account) {
    return new AttemptCredentials(account, codes, factors, redactorOf(account));
  }
}
