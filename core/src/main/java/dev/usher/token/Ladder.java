package dev.usher.token;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.Flows.Verdict;
import dev.usher.token.internal.FlowObserver;
import dev.usher.token.internal.Person;
import dev.usher.token.internal.PersonLogin;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gets one caller a login by the first rung that holds: the shelf, a refresh, a login, a person.
 *
 * <p>Every rung but the first runs under a lock and reads the shelf again first, since another
 * process may have done the work meanwhile. A grant is on the shelf before anyone is given it.
 */
final class Ladder {
  private final Machinery machinery;
  private final Shelf shelf;
  private final Caller caller;
  private final Redactor redactor;
  private final Flows flows;

  Ladder(Machinery machinery, Shelf shelf, Caller caller, Redactor redactor) {
    this.machinery = machinery;
    this.shelf = shelf;
    this.caller = caller;
    this.redactor = redactor;
    this.flows = new Flows(machinery, caller, redactor, FlowObserver.NONE);
  }

  /**
   * Climbs as far as a login.
   *
   * @param doubted a grant that the server has turned away, whatever its expiry says
   * @param renewing whether a stale grant should be passed over, as an expired one always is
   */
  Login climb(@Nullable Grant doubted, boolean renewing) {
    Predicate<Grant> serves = grant -> !grant.isSameAs(doubted) && serves(grant, renewing);
    Grant seen = shelf.load();
    boolean dead = seen != null && seen.isSameAs(doubted);
    if (seen != null && serves.test(seen)) {
      if (flows.verify(seen) != Verdict.REFUSED) {
        return found(seen);
      }
      dead = true;
    }
    if (seen != null && dead && !seen.refreshable()) {
      shelf.swap(seen, null);
    }
    if (shelf instanceof Shelf.Private) {
      // Nobody else has this token family, so only its login need wait its turn.
      return refreshed(seen).orElseGet(() -> inTurn(this::loggedInAlone));
    }
    return inTurn(
        turn -> {
          Grant latest = shelf.load();
          if (latest != null && !latest.isSameAs(seen) && serves.test(latest)) {
            return found(latest);
          }
          turn.shareEarlierFailure();
          return refreshed(latest).orElseGet(() -> saved(latest, flows.login(false)));
        });
  }

  private Login inTurn(Function<Turns.Turn, Login> work) {
    return machinery.turns().atServer(caller, work);
  }

  private boolean serves(Grant grant, boolean renewing) {
    long until = renewing ? grant.staleAt() : grant.life().expiredAt();
    return grant.suits(caller) && machinery.clock().millis() < until;
  }

  private Optional<Login> refreshed(@Nullable Grant old) {
    if (old == null || !old.refreshable()) {
      return Optional.empty();
    }
    try {
      return flows.refresh(old).map(next -> saved(old, next));
    } catch (UsherException e) {
      if (!Flows.isServersAnswer(e)) {
        throw e;
      }
      // Should the login that follows fail too, nobody sends this refresh token again.
      shelf.swap(old, old.withoutRefresh());
      return Optional.empty();
    }
  }

  private Login loggedInAlone(Turns.Turn turn) {
    turn.shareEarlierFailure();
    return saved(null, flows.login(false));
  }

  /** Logs in whatever is on the shelf, and despite any cool-down. */
  Login force() {
    return inTurn(turn -> saved(null, flows.login(true)));
  }

  /** Tries every flow that the adapter has, in view of an observer. */
  Login check(FlowObserver observer, boolean forced) {
    Flows watched = new Flows(machinery, caller, redactor, observer);
    return inTurn(
        turn -> {
          Login first = saved(null, watched.login(forced));
          watched.requireHonoured(first.grant());
          Optional<Login> second = watched.refresh(first.grant()).map(g -> saved(first.grant(), g));
          second.ifPresent(login -> watched.requireHonoured(login.grant()));
          return second.orElse(first);
        });
  }

  /** Asks a person. It has a lock of its own: callers who cannot wait for one must not queue. */
  Login ask(Person person, UsherException reason) {
    return machinery
        .turns()
        .withPerson(
            caller,
            turn -> {
              Grant latest = shelf.load();
              if (latest != null && serves(latest, false) && latest.byPerson()) {
                return found(latest);
              }
              turn.shareEarlierFailure();
              return adopt(person.logIn(reason));
            });
  }

  /** Saves what a person's login left in their browser. */
  Login adopt(PersonLogin made) {
    if (made.state().isEmpty()) {
      throw new UsherException(
          ErrorCode.NOT_LOGGED_IN,
          "The browser held no cookie and no storage for %s. Ask the person to log in again."
              .formatted(caller.account()));
    }
    Account account = caller.account();
    Grant grant =
        PageChanges.ofPerson(account, made.state(), made.client(), machinery.clock().instant());
    return inTurn(turn -> saved(null, grant));
  }

  /** Whether the shelf has a login that a person made, and that has not expired. */
  boolean hasPersonsLogin() {
    Grant stored = shelf.load();
    return stored != null && stored.byPerson() && serves(stored, false);
  }

  Verdict verify(Grant grant) {
    return flows.verify(grant);
  }

  private Login found(Grant grant) {
    grant.addSecretsTo(redactor);
    return new Login(caller.account(), grant, true);
  }

  private Login saved(@Nullable Grant old, Grant next) {
    next.addSecretsTo(redactor);
    shelf.put(old, next);
    return new Login(caller.account(), next, false);
  }
}
