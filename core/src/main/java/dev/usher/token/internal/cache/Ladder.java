package dev.usher.token.internal.cache;

import dev.usher.UsherException;
import dev.usher.secret.internal.Redactor;
import dev.usher.store.internal.Transaction;
import dev.usher.token.Account;
import dev.usher.token.Login;
import dev.usher.token.internal.BrowserLogin;
import dev.usher.token.internal.FlowObserver;
import dev.usher.token.internal.Rung;
import dev.usher.token.internal.flow.AdapterFlows;
import dev.usher.token.internal.grant.Client;
import dev.usher.token.internal.grant.Grant;
import dev.usher.token.internal.grant.GrantStorage;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gets a caller a login by the first rung that holds: the stored one, a refresh, the adapter's HTTP
 * steps, and then the caller's own rungs, those that need a person last.
 *
 * <p>Every rung but the first runs under a lock and reads the storage again first, since another
 * process may have done the work meanwhile. A grant is stored before anyone is given it.
 */
final class Ladder {
  private final AdapterFlows flows;
  private final AccountLocks locks;
  private final OutagePauses pauses;
  private final LoginAttempts attempts;
  private final LoginEvents events;
  private final Clock clock;

  Ladder(
      AdapterFlows flows,
      AccountLocks locks,
      OutagePauses pauses,
      LoginAttempts attempts,
      LoginEvents events,
      Clock clock) {
    this.flows = flows;
    this.locks = locks;
    this.pauses = pauses;
    this.attempts = attempts;
    this.events = events;
    this.clock = clock;
  }

  /**
   * Climbs as far as it can without a person.
   *
   * @param doubted a grant that the server has turned away, whatever its expiry says
   * @param renewing whether a stale grant should be passed over, as an expired one always is
   */
  Login climb(Caller caller, StoredLogin stored, @Nullable Grant doubted, boolean renewing) {
    GrantStorage storage = stored.storage();
    Predicate<Grant> serves = grant -> !grant.isSameAs(doubted) && serves(caller, grant, renewing);
    Grant seen = storage.load();
    boolean dead = seen != null && seen.isSameAs(doubted);
    if (seen != null && serves.test(seen)) {
      Optional<Grant> verified = stored.verified(caller, seen);
      if (verified.isPresent()) {
        return found(caller, stored, verified.get());
      }
      dead = true;
    }
    if (seen != null && dead && !seen.refreshable()) {
      storage.swap(seen, null);
    }
    if (storage instanceof GrantStorage.Private) {
      return climbAlone(caller, stored, seen);
    }
    return locks.atServer(
        caller,
        turn -> {
          Grant latest = storage.load();
          if (latest != null && !latest.isKinOf(seen) && serves.test(latest)) {
            return found(caller, stored, latest);
          }
          turn.shareEarlierFailure();
          return walk(
              caller, stored, turn, latest, List.of(refresh(caller, stored, latest)), false);
        });
  }

  /** Nobody else has a per-session login's refresh token, so only its login need wait its turn. */
  private Login climbAlone(Caller caller, StoredLogin stored, @Nullable Grant old) {
    Rung refresh = refresh(caller, stored, old);
    Optional<Grant> refreshed =
        old == null
            ? Optional.empty()
            : pauses.around(caller, false, () -> refresh.logIn(start(caller, stored, false)));
    if (refreshed.isPresent()) {
      return saved(caller, stored, tx -> true, old, refreshed.get());
    }
    return locks.atServer(
        caller,
        turn -> {
          turn.shareEarlierFailure();
          return walk(caller, stored, turn, old, List.of(), false);
        });
  }

  private Rung refresh(Caller caller, StoredLogin stored, @Nullable Grant old) {
    return new RefreshRung(flows, events, stored.storage(), old, () -> pauses.outages(caller));
  }

  /** Tries only the caller's own rungs, and stores nothing. */
  Grant once(Caller caller, Redactor redactor) {
    LadderWalk walk = new LadderWalk(caller, redactor, attempts, clock, false);
    return locks.atServer(
        caller, turn -> pauses.around(caller, false, () -> walk.up(caller.rungs())));
  }

  /** Logs in whatever is stored and, if forced, despite any cool-down or pause. */
  Login afresh(Caller caller, StoredLogin stored, boolean forced) {
    return locks.atServer(caller, turn -> walk(caller, stored, turn, null, List.of(), forced));
  }

  private Login walk(
      Caller caller,
      StoredLogin stored,
      AccountLocks.Turn turn,
      @Nullable Grant old,
      List<Rung> first,
      boolean forced) {
    List<Rung> rungs = new ArrayList<>(first);
    rungs.add(new StepsRung(flows, attempts, forced));
    rungs.addAll(caller.unattendedRungs());
    LadderWalk walk = start(caller, stored, forced);
    return pauses.around(
        caller, forced, () -> saved(caller, stored, turn::isLatest, old, walk.up(rungs)));
  }

  /** Asks a person. It has a lock of its own: callers who cannot wait for one must not queue. */
  Login ask(Caller caller, StoredLogin stored, UsherException reason) {
    return locks.withPerson(
        caller,
        turn -> {
          Optional<Grant> latest = personsLogin(caller, stored);
          if (latest.isPresent()) {
            return found(caller, stored, latest.get());
          }
          turn.shareEarlierFailure();
          return savedInTurn(
              caller, stored, start(caller, stored, false).after(reason).up(caller.personRungs()));
        });
  }

  /** Saves a login that was made elsewhere. */
  Login adopt(Caller caller, StoredLogin stored, BrowserLogin made) {
    Rung given = Rung.asking(climb -> Optional.of(made));
    return savedInTurn(caller, stored, start(caller, stored, false).up(List.of(given)));
  }

  /** Tries every flow that the adapter has, in view of an observer. */
  Login check(Caller caller, StoredLogin stored, FlowObserver observer, boolean forced) {
    AdapterFlows watched = flows.watchedBy(observer);
    Account account = caller.account();
    Client client = caller.client();
    Redactor redactor = stored.redactor();
    return locks.atServer(
        caller,
        turn -> {
          Rung steps = new StepsRung(watched, attempts, forced);
          Grant first = start(caller, stored, forced).up(List.of(steps));
          Login login = saved(caller, stored, turn::isLatest, null, first);
          watched.requireHonoured(account, first, client, redactor);
          Optional<Grant> second =
              events.refresh(account, () -> watched.refresh(account, first, client, redactor));
          if (second.isPresent()) {
            login = saved(caller, stored, turn::isLatest, first, second.get());
            watched.requireHonoured(account, second.get(), client, redactor);
          }
          return login;
        });
  }

  /** The stored login, if a person made it and it has not expired. */
  Optional<Grant> personsLogin(Caller caller, StoredLogin stored) {
    return Optional.ofNullable(stored.storage().load())
        .filter(grant -> grant.byPerson() && serves(caller, grant, false));
  }

  private LadderWalk start(Caller caller, StoredLogin stored, boolean forced) {
    return new LadderWalk(caller, stored.redactor(), attempts, clock, forced);
  }

  private boolean serves(Caller caller, Grant grant, boolean renewing) {
    long now = clock.millis();
    return caller.accepts(grant)
        && grant.life().covers(now)
        && !(renewing && now >= grant.staleAt());
  }

  private static Login found(Caller caller, StoredLogin stored, Grant grant) {
    grant.addSecretsTo(stored.redactor());
    return caller.login(grant, true);
  }

  private Login savedInTurn(Caller caller, StoredLogin stored, Grant grant) {
    return locks.atServer(caller, turn -> saved(caller, stored, turn::isLatest, null, grant));
  }

  private static Login saved(
      Caller caller,
      StoredLogin stored,
      Predicate<Transaction> hasLock,
      @Nullable Grant old,
      Grant next) {
    next.addSecretsTo(stored.redactor());
    stored.storage().put(old, next, hasLock);
    return caller.login(next, false);
  }
}
