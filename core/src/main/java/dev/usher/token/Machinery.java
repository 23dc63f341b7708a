package dev.usher.token;

import dev.usher.secret.internal.Redactor;
import java.time.Clock;
import java.util.concurrent.ConcurrentMap;

/**
 * The parts that all the logins of one manager share.
 *
 * @param redactors for each account, the credentials read so far. Tokens go to its children, so
 *     that a long run of rotations cannot crowd a password out.
 */
record Machinery(
    Clock clock,
    Transport transport,
    Turns turns,
    CoolDowns coolDowns,
    TotpSteps totpSteps,
    Reports reports,
    Workers workers,
    ConcurrentMap<String, Redactor> redactors) {

  Redactor redactorOf(Account account) {
    return redactors.computeIfAbsent(account.serverKey(), unused -> new Redactor());
  }

  /** The account's credentials for one attempt, as yet unread. */
  Credentials credentialsOf(Account account) {
    return new Credentials(account, totpSteps, redactorOf(account));
  }
}
