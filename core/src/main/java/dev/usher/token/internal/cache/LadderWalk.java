package dev.usher.token.internal.cache;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.Account;
import dev.usher.token.internal.BrowserLogin;
import dev.usher.token.internal.Climb;
import dev.usher.token.internal.GuardedCredentials;
import dev.usher.token.internal.Rung;
import dev.usher.token.internal.grant.Client;
import dev.usher.token.internal.grant.Grant;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One caller's walk up a list of rungs. */
final class LadderWalk implements Climb {
  private final Caller caller;
  private final Redactor redactor;
  private final LoginAttempts attempts;
  private final Clock clock;
  private final boolean forced;
  private UsherException reason;

  LadderWalk(
      Caller caller, Redactor redactor, LoginAttempts attempts, Clock clock, boolean forced) {
    this.caller = caller;
    this.redactor = redactor;
    this.attempts = attempts;
    this.clock = clock;
    this.forced = forced;
    reason =
        new UsherException(ErrorCode.HUMAN_REQUIRED, "A person must log in " + account() + ".");
  }

  /** Goes on from where another walk has ended. */
  LadderWalk after(UsherException earlier) {
    reason = earlier;
    return this;
  }

  /** The grant of the first rung that holds. If none does, it throws the last reason. */
  Grant up(List<Rung> rungs) {
    for (Rung rung : rungs) {
      try {
        Optional<Grant> grant = rung.logIn(this);
        if (grant.isPresent()) {
          grant.get().addSecretsTo(redactor);
          return grant.get();
        }
      } catch (UsherException e) {
        if (e.code() != ErrorCode.HUMAN_REQUIRED) {
          throw e;
        }
        reason = e;
      }
    }
    throw reason;
  }

  @Override
  public Account account() {
    return caller.account();
  }

  @Override
  public Client client() {
    return caller.client();
  }

  @Override
  public Redactor redactor() {
    return redactor;
  }

  @Override
  public UsherException reason() {
    return reason;
  }

  @Override
  public Grant withCredentials(Function<GuardedCredentials, Grant> login) {
    return attempts.run(
        account(),
        forced,
        user -> {
          try {
            return login.apply(user);
          } catch (UsherException e) {
            throw redactor.exception(e);
          }
        });
  }

  @Override
  public Grant byUsher(BrowserLogin made) {
    return captured(made, Grant.Maker.USHER);
  }

  @Override
  public Grant byPerson(BrowserLogin made) {
    return captured(made, Grant.Maker.PERSON);
  }

  private Grant captured(BrowserLogin made, Grant.Maker maker) {
    if (made.state().isEmpty() && made.notes().isEmpty()) {
      throw new UsherException(
          ErrorCode.NOT_LOGGED_IN,
          "The browser held no cookie and no storage for %s. Log in again.".formatted(account()));
    }
    return PageChanges.captured(account(), made, maker, clock.instant());
  }
}
