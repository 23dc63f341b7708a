package dev.usher.share;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.share.internal.channel.BadMessage;
import dev.usher.share.internal.channel.WireFormat;
import dev.usher.share.internal.mail.Bundle;
import dev.usher.share.internal.mail.RelayMailbox;
import dev.usher.share.internal.mail.TextLimits;
import dev.usher.share.internal.relay.Deadline;
import dev.usher.share.internal.relay.RelayClient;
import dev.usher.share.internal.stored.PairingRow;
import dev.usher.share.internal.stored.RequestRow;
import dev.usher.share.internal.stored.ShareTables;
import dev.usher.store.internal.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A request that a person can see in their browser. It lives in the store: it outlasts this object
 * and this process, and asking for the same login again resumes it until its outcome has been
 * returned to a caller. Thread-safe.
 */
public final class LoginRequest {
  /** How far a request has got. Later releases may add values. */
  public enum Status {
    /** The person has not answered. */
    WAITING,
    /** They shared a login, and the agent has not reported on it. */
    SHARED,
    /** The agent reported that the login works. */
    WORKED,
    /** The agent reported that it does not. */
    FAILED,
    /** They, or their never-share list, said no. */
    DECLINED,
    /** Its time ran out. */
    TIMED_OUT,
    /** The agent withdrew it. */
    CANCELLED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final ShareTables tables;
  private final RelayMailbox mailbox;
  private final RequestRow asked;
  private final boolean resumed;

  LoginRequest(ShareTables tables, RelayMailbox mailbox, RequestRow asked, boolean resumed) {
    this.tables = tables;
    this.mailbox = mailbox;
    this.asked = asked;
    this.resumed = resumed;
  }

  /** Its id, by which {@link ShareClient#findRequest} finds it. */
  public String id() {
    return asked.id();
  }

  /** The origins that were asked for. */
  public List<Origin> origins() {
    return asked.origins();
  }

  /** When the person's time runs out. */
  public Instant expiresAt() {
    return asked.expiresAt();
  }

  /** Whether the person logs in through the relay's proxy. */
  public boolean isViaProxy() {
    return asked.viaProxy();
  }

  /** Whether it was made by an earlier call, so that the person was not asked again. */
  public boolean isResumed() {
    return resumed;
  }

  /** What the store knows now. The relay is not asked. */
  public Status status() {
    return tables.read(
        tx -> {
          Status status = current(tx).status();
          return status == Status.WAITING && timeLeft(tx).isZero() ? Status.TIMED_OUT : status;
        });
  }

  /**
   * Blocks until the person shares the login. It waits out a relay that is down.
   *
   * @throws UsherException {@code declined}, {@code timed_out}, {@code unpaired}, {@code conflict}
   *     if it was cancelled, or {@code interrupted}, which leaves it open
   */
  public SharedLogin await() {
    return waitUntil(Deadline.never(), login -> {}).orElseThrow();
  }

  /** As {@link #await()}, but after this long it returns nothing and leaves the request open. */
  public Optional<SharedLogin> poll(Duration wait) {
    return poll(wait, login -> {});
  }

  /**
   * As {@link #poll(Duration)}, but the login counts as returned only once {@code keep} has taken
   * it. If that throws or the process dies, asking again yields the login without the person.
   */
  public Optional<SharedLogin> poll(Duration wait, Consumer<SharedLogin> keep) {
    return waitUntil(new Deadline(wait), keep);
  }

  /** Withdraws the request, unless it has ended. If the relay is down, the next call tells it. */
  public void cancel() {
    withdraw(Status.CANCELLED);
  }

  /**
   * Tells the person whether their login works. A failure also marks its origins, so that the next
   * request for them goes through the relay's proxy. If the relay is down, the next call tells it.
   *
   * @param message shown to the person as plain text, cut to 500 characters
   * @throws UsherException {@code conflict} if no login was shared
   */
  public void report(boolean worked, String message) {
    JsonNode report =
        WireFormat.object()
            .put("type", "report")
            .put("request", id())
            .put("ok", worked)
            .put("message", TextLimits.sentence(message));
    tell(
        tables.transaction(
            tx -> {
              if (!hasLogin(current(tx).status())) {
                throw new UsherException(
                    ErrorCode.CONFLICT, "No login was shared for request " + id() + ".");
              }
              tables.requests().settle(tx, id(), worked ? Status.WORKED : Status.FAILED, "");
              tables.requests().markReturned(tx, id());
              if (!worked) {
                tables.pairings().markProxied(tx, asked.pairing(), origins());
              }
              PairingRow pairing = pairing(tx);
              mailbox.queue(tx, pairing, report);
              return pairing;
            }));
  }

  private Optional<SharedLogin> waitUntil(Deadline deadline, Consumer<SharedLogin> keep) {
    while (isWaiting()) {
      Duration wait = Deadline.shorter(deadline.nextPoll(), tables.read(this::timeLeft));
      boolean answered = mailbox.tryExchange(tables.read(this::pairing), wait);
      Status status = status();
      if (status == Status.TIMED_OUT && !answered) {
        // Left open: the relay may hold an answer, which asking again would then yield.
        throw timedOut(", and its relay cannot be reached");
      } else if (status == Status.TIMED_OUT) {
        withdraw(Status.TIMED_OUT);
      } else if (status == Status.WAITING && deadline.hasPassed()) {
        return Optional.empty();
      } else if (status == Status.WAITING) {
        deadline.pause(answered);
      }
    }
    RequestRow ended = tables.read(this::current);
    Optional<SharedLogin> login =
        hasLogin(ended.status()) ? Optional.of(login()) : Optional.empty();
    login.ifPresent(keep);
    tables.write(tx -> tables.requests().markReturned(tx, id()));
    return Optional.of(login.orElseThrow(() -> failure(ended)));
  }

  private boolean isWaiting() {
    return tables.read(this::current).status() == Status.WAITING;
  }

  private static boolean hasLogin(Status status) {
    return status == Status.SHARED || status == Status.WORKED || status == Status.FAILED;
  }

  private SharedLogin login() {
    JsonNode message =
        tables
            .read(tx -> tables.requests().login(tx, id()))
            .orElseThrow(
                () ->
                    new UsherException(
                        ErrorCode.NOT_FOUND,
                        "The login for request " + id() + " is no longer kept. Ask again."));
    try {
      return new SharedLogin(this, Bundle.read(message, asked));
    } catch (BadMessage e) {
      throw new IllegalStateException("A login that was accepted can no longer be read.", e);
    }
  }

  private void withdraw(Status outcome) {
    tell(
        tables.transaction(
            tx -> {
              PairingRow pairing = pairing(tx);
              if (current(tx).status() == Status.WAITING) {
                tables.requests().settle(tx, id(), outcome, "");
                mailbox.queue(
                    tx, pairing, WireFormat.object().put("type", "cancel").put("request", id()));
              }
              return pairing;
            }));
  }

  private void tell(PairingRow pairing) {
    mailbox.tryExchange(pairing, Duration.ZERO);
  }

  private Duration timeLeft(Transaction tx) {
    Duration left = Duration.between(tx.now(), expiresAt());
    return left.isNegative() ? Duration.ZERO : left;
  }

  private PairingRow pairing(Transaction tx) {
    return tables.pairings().find(tx, asked.pairing()).orElseThrow(RelayClient.Revoked::new);
  }

  private RequestRow current(Transaction tx) {
    return tables
        .requests()
        .find(tx, id())
        .orElseThrow(
            () ->
                tables.pairings().find(tx, asked.pairing()).isEmpty()
                    ? new RelayClient.Revoked()
                    : new UsherException(ErrorCode.NOT_FOUND, "Request " + id() + " is too old."));
  }

  private UsherException failure(RequestRow ended) {
    if (ended.status() == Status.TIMED_OUT) {
      return timedOut("");
    }
    if (ended.status() == Status.CANCELLED) {
      return new UsherException(
          ErrorCode.CONFLICT, "The request for " + sites() + " was cancelled.");
    }
    return new UsherException(
        ErrorCode.DECLINED,
        switch (ended.reason()) {
          case "denylist" ->
              "The person's never-share list covers " + sites() + ". Do not ask again.";
          case "busy" -> "The person has five requests from this agent open. Wait for those first.";
          default -> "The person declined to share a login for " + sites() + ". Do not ask again.";
        });
  }

  private UsherException timedOut(String more) {
    return new UsherException(
        ErrorCode.TIMED_OUT,
        "No login for %s came in time%s. Ask again when the person is at their browser."
            .formatted(sites(), more));
  }

  private String sites() {
    return String.join(", ", origins().stream().map(Origin::toString).toList());
  }

  @Override
  public String toString() {
    return "LoginRequest[" + id() + " for " + sites() + "]";
  }
}
