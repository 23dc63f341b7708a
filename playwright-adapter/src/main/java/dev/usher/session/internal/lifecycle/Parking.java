package dev.usher.session.internal.lifecycle;

import static dev.usher.session.internal.parking.TabReading.stays;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.event.UsherEvent.SessionEvent.Change;
import dev.usher.internal.Threads;
import dev.usher.session.Session;
import dev.usher.session.internal.driver.router.SessionConnection;
import dev.usher.session.internal.parking.ParkedLabel;
import dev.usher.session.internal.parking.ParkedLabel.AccountName;
import dev.usher.session.internal.parking.ParkedSession;
import dev.usher.session.internal.parking.ParkedSession.RememberedName;
import dev.usher.session.internal.parking.ParkedTable;
import dev.usher.store.internal.Database;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import dev.usher.token.internal.RememberedSite;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Moves a manager's idle sessions to the store, and brings them back. Thread-safe. */
public final class Parking {
  private static final Logger LOG = LoggerFactory.getLogger(Parking.class);

  /** With {@link Times#after}, the time between two tries at a session that stays unused. */
  private static final Duration RETRY = Duration.ofSeconds(30);

  /** When an idle session is parked, and how long it is then kept. */
  public record Times(Duration after, Duration keepFor) {}

  /** The manager's part in bringing a session back. */
  public interface Opener {
    /**
     * Admits a session, runs the steps that open it, and closes it if they fail.
     *
     * @param login the account whose cached login the steps will ask for
     */
    void open(ManagedSession session, @Nullable Account login, Consumer<ManagedSession> steps);
  }

  private final Times times;
  private final ManagerScope shared;
  private final ParkedTable table;
  private final @Nullable TokenManager tokens;
  private final Opener opener;

  /** By id: one thread at a time parks a session, brings it back or discards it. */
  private final LoadingCache<String, ReentrantLock> moves =
      Caffeine.newBuilder().weakValues().build(id -> new ReentrantLock());

  /** An account that was made in code cannot be found again by its name. */
  private final Cache<AccountName, Account> accounts;

  public Parking(Times times, ManagerScope shared, @Nullable TokenManager tokens, Opener opener) {
    this.times = times;
    this.shared = shared;
    this.tokens = tokens;
    this.opener = opener;
    accounts = Caffeine.newBuilder().expireAfterWrite(times.keepFor()).build();
    table = new ParkedTable(Database.of(shared.logins().store()), shared.tenant());
    table.deleteExpired();
  }

  /** The session as its users hold it, which outlasts its being parked. */
  public Session handle(ManagedSession session) {
    return new ParkableSession(this, label(session), session.parking().presence);
  }

  public Optional<Session> find(String id) {
    return table.find(id).map(this::handle);
  }

  /** The parked sessions of one owner, or else of all. */
  public List<Session> list(Optional<String> owner) {
    return owner.map(table::ownedBy).orElseGet(table::all).stream().map(this::handle).toList();
  }

  private Session handle(ParkedLabel label) {
    return new ParkableSession(this, label, new Presence(null));
  }

  private static ParkedLabel label(ManagedSession session) {
    return new ParkedLabel(
        session.id(),
        session.parking().lineage,
        session.options().owner(),
        session.account().map(AccountName::of).orElse(null));
  }

  /** Whether it is time to try a session. It then counts as tried. */
  boolean isDue(ManagedSession session) {
    Instant now = shared.clock().instant();
    Duration idle = session.idleFor();
    Duration sinceTry = Duration.between(session.parking().lastTry, now);
    boolean due =
        session.isOpen()
            && idle.compareTo(times.after()) >= 0
            && (sinceTry.compareTo(idle) > 0 || sinceTry.compareTo(times.after().plus(RETRY)) >= 0);
    if (due) {
      session.parking().lastTry = now;
    }
    return due;
  }

  /** Parks a session if it can be, and otherwise logs why not. */
  public void tryToPark(ManagedSession session) {
    try {
      park(session);
    } catch (UsherException e) {
      boolean expected = e.code() == ErrorCode.CONFLICT || session.isClosed();
      (expected ? LOG.atDebug() : LOG.atWarn())
          .log("Session {} stays live: {}", session.id(), e.getMessage());
    }
  }

  /** Parks a session, or throws the reason why it stays live. */
  public void park(ManagedSession session) {
    inTurn(
        session.id(),
        () -> {
          if (session.parking().presence.peek().isPresent()) {
            store(session);
          }
          return session;
        });
  }

  /** The row is written first, and no worker can take it until the live session has ended. */
  private void store(ManagedSession session) {
    Presence presence = session.parking().presence;
    SessionConnection link = session.context().link();
    long epoch = link.fence().epoch();
    long activity = link.activity();
    session.refuseIfFenced();
    long calls = presence.calls().orElseThrow(() -> stays("it is in use"));
    ParkedSession parked = ParkingSteps.read(session);
    session.account().ifPresent(account -> accounts.put(AccountName.of(account), account));
    try (ParkedTable.Claim claim = table.add(label(session), parked, times.keepFor())) {
      session.endAsParked(
          () ->
              !link.fence().isUp()
                  && link.fence().epoch() == epoch
                  && link.activity() == activity
                  && !session.parking().hasDownload
                  && presence.vacate(calls));
      if (presence.peek().isPresent()) {
        claim.delete();
        session.throwIfEnded();
        throw stays("it is in use");
      }
    }
  }

  /** The session's presence in this process, where it is brought back if it is still parked. */
  Presence resume(ParkedLabel label) {
    return inTurn(label.id(), () -> live(label).orElseGet(() -> bringBack(label)));
  }

  private Presence bringBack(ParkedLabel label) {
    ParkedTable.Claimed claimed = table.claim(label).orElseThrow(() -> gone(label));
    ParkedSession parked = claimed.session();
    try (ParkedTable.Claim claim = claimed.claim()) {
      Account account = label.account() == null ? null : require(label.id(), label.account());
      Account login =
          parked.remembered() == null ? account : site(label, parked.remembered(), claim);
      ManagedSession session = new ManagedSession(parked.settings(), account, null, shared);
      session.parking().carryOn(label.lineage(), parked.remembered());
      opener.open(session, login, opening -> ParkingSteps.restore(opening, parked, login));
      boolean isOurs = false;
      try {
        isOurs = claim.delete();
      } finally {
        if (!isOurs) {
          session.endAsParked(() -> true);
        }
      }
      if (!isOurs) {
        throw gone(label);
      }
      return session.parking().presence;
    }
  }

  /** The session's presence, if it has come back in this process. */
  Optional<Presence> live(ParkedLabel label) {
    return shared
        .registry()
        .find(label.id())
        .filter(session -> session.isOpen() && session.parking().lineage.equals(label.lineage()))
        .map(session -> session.parking().presence);
  }

  boolean isStored(ParkedLabel label) {
    return table.find(label.id()).filter(it -> it.lineage().equals(label.lineage())).isPresent();
  }

  /** Closes a session that was parked when its user last saw it. */
  void discard(ParkedLabel label, Consumer<ManagedSession> closeLive) {
    inTurn(
        label.id(),
        () -> {
          live(label).flatMap(Presence::peek).ifPresent(closeLive);
          if (table.delete(label)) {
            shared.emit(label.id(), Change.CLOSED);
          }
          return label;
        });
  }

  /** The account, if this manager knows it. */
  Optional<Account> account(AccountName name) {
    try {
      return Optional.ofNullable(accounts.getIfPresent(name))
          .or(() -> Optional.ofNullable(tokens).map(it -> it.env(name.env()).user(name.user())))
          .filter(found -> AccountName.of(found).equals(name));
    } catch (UsherException unknown) {
      return Optional.empty();
    }
  }

  private Account require(String id, AccountName name) {
    return account(name)
        .orElseThrow(
            () ->
                new UsherException(
                    ErrorCode.INVALID_CONFIG,
                    ("Session %s was parked as %s on %s. Give this manager's TokenManager that"
                            + " adapter, with the same user and URLs, or close the session.")
                        .formatted(id, name.user(), name.env())));
  }

  /** The stored state is a copy of the person's login, so it ends with that login. */
  private Account site(ParkedLabel label, RememberedName name, ParkedTable.Claim claim) {
    Optional<RememberedSite> site =
        shared.logins().remembered(Optional.ofNullable(name.caller())).stream()
            .filter(each -> each.id().equals(name.id()))
            .findAny();
    if (site.isEmpty()) {
      claim.delete();
      throw new UsherException(
          ErrorCode.SESSION_CLOSED,
          "Session %s was parked, and its remembered login has ended since. Open another one."
              .formatted(label.id()));
    }
    return site.get().account();
  }

  private static UsherException gone(ParkedLabel label) {
    return new UsherException(
        ErrorCode.SESSION_CLOSED,
        "Session %s was parked, and has since expired, been closed or moved to another worker."
            .formatted(label.id()));
  }

  private <T> T inTurn(String id, Supplier<T> move) {
    ReentrantLock turn = moves.get(id);
    try {
      turn.lockInterruptibly();
    } catch (InterruptedException e) {
      throw Threads.interrupted("waiting for session " + id + " to be parked or come back", e);
    }
    try {
      return move.get();
    } finally {
      turn.unlock();
    }
  }
}
