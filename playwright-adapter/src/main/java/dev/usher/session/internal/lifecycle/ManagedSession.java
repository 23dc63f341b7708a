package dev.usher.session.internal.lifecycle;

import com.microsoft.playwright.options.WaitUntilState;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.event.UsherEvent.SessionEvent.Change;
import dev.usher.handoff.Wiring;
import dev.usher.handoff.internal.HandoffAccess;
import dev.usher.secret.internal.Redactor;
import dev.usher.session.DialogPolicy;
import dev.usher.session.internal.Attachment;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.context.Device;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.context.SessionSettings;
import dev.usher.session.internal.login.LoginHost;
import dev.usher.session.internal.login.LoginKeeper;
import dev.usher.session.internal.login.SessionLogin;
import dev.usher.session.internal.record.SessionLogs;
import dev.usher.session.internal.record.TraceRecorder;
import dev.usher.session.internal.supply.BrowserSupply;
import dev.usher.state.BrowserState;
import dev.usher.state.internal.StateSecrets;
import dev.usher.token.Account;
import dev.usher.token.internal.Logins;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A session's life: its present context, what it carries from one context to the next, and its end.
 * Its monitor orders a fence, a change of context and a close, and is never held while a page
 * works.
 */
public final class ManagedSession implements LoginHost {
  private static final Logger LOG = LoggerFactory.getLogger(ManagedSession.class);

  private final String id;
  private final @Nullable Account account;
  private final ManagerScope shared;
  private final BrowserSupply.ContextSource contextSource;
  private final Redactor redactor;
  private final SessionLogs logs;
  private final TraceRecorder trace;
  private final AgentSession agent;
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private final SessionSurface surface;
  private final @Nullable Attachment attachment;

  private final SessionLogin login;
  private final Usage usage;
  private final ParkingState parking = new ParkingState(this);

  private volatile SessionSettings options;
  private volatile @Nullable SessionContext context;
  private volatile @Nullable UsherException endReason;
  private volatile boolean opened;

  public ManagedSession(
      SessionSettings options,
      @Nullable Account account,
      @Nullable Attachment attachment,
      ManagerScope shared) {
    this.id = options.id() != null ? options.id() : newId();
    this.options = options;
    this.account = account;
    this.attachment = attachment;
    redactor = new Redactor();
    login = new SessionLogin(options.device().client(), redactor, ended);
    this.shared = shared;
    contextSource = shared.browsers().contextSource();
    logs = new SessionLogs(options.logSize(), redactor, shared.clock());
    trace = new TraceRecorder(shared.traces());
    usage = new Usage(shared.clock());
    surface = new SessionSurface(this);
    Wiring own = HandoffAccess.wiring(surface);
    agent = new AgentSession(this, attachment == null ? () -> own : attachment.wiring());
  }

  private static String newId() {
    return "s-" + UUID.randomUUID().toString().replace("-", "").substring(20);
  }

  @Override
  public SessionContext start(Device device, BrowserState state) {
    if (attachment != null) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT,
          "Session " + id + " uses a browser's own profile, so it cannot move to a new context.");
    }
    return enter(take(device), state);
  }

  /** An unused context, which reaches the account's env as its network and its login require. */
  private SessionContext take(Device device) {
    return contextSource.take(account == null ? device : device.via(login.route(account)));
  }

  @Override
  public SessionContext spareContext(Device device) {
    SessionContext spare = take(device);
    // The next one can be made while this one is at work.
    shared.browsers().refill(spare.device());
    return spare;
  }

  @Override
  public void inBackground(Runnable chore) {
    shared.workers().execute(chore);
  }

  @Override
  public SessionContext enter(SessionContext next, BrowserState state) {
    SessionContext old = context;
    try {
      ContextSetup.prepare(this, next, state);
      synchronized (this) {
        throwIfEnded();
        refuseIfFenced();
        context = next;
      }
    } catch (RuntimeException e) {
      next.close();
      throw e;
    }
    Futures.ignore(next.link().ended().thenAccept(reason -> lost(next, reason)));
    try {
      surface.moved();
      if (trace.isOn()) {
        trace.moveTo(next);
      } else if (options.trace() && !opened) {
        trace.start(next);
      }
    } finally {
      if (old != null) {
        old.close();
      }
    }
    return next;
  }

  @Override
  public void moveTo(SessionSettings after, BrowserState captured) {
    SessionSettings before = options;
    SessionContext old = context();
    BrowserState.Builder state = BrowserState.builder().add(captured).add(old.headers().all());
    if (!after.state().equals(before.state())) {
      state.add(after.state());
      keeper().ifPresent(LoginKeeper::doubtUser);
    }
    keeper().ifPresent(LoginKeeper::audit);
    options = after;
    try {
      SessionContext next = start(after.device(), state.build());
      keeper().ifPresent(keeper -> keeper.follow(next));
    } catch (RuntimeException e) {
      if (old.equals(context)) {
        options = before;
      }
      throw e;
    }
  }

  @Override
  public void navigate(String url, WaitUntilState until) {
    try {
      context().navigate(url, until);
    } catch (UsherException e) {
      throw redactor.exception(e);
    }
  }

  /** Runs a step during which the session neither changes its context nor ends. */
  synchronized void inPlace(Runnable step) {
    throwIfEnded();
    step.run();
  }

  void beforeEachCall() {
    if (attachment != null) {
      attachment.beforeEachCall().run();
    }
  }

  /** Gives a session that was opened ahead to whoever asked for one. */
  public void handTo(@Nullable String owner) {
    options = options.ownedBy(owner);
  }

  public void markOpened() {
    synchronized (this) {
      throwIfEnded();
      touch();
      opened = true;
    }
    if (!parking.resumed) {
      shared.emit(id, Change.OPENED);
    }
  }

  @Override
  public SessionContext context() {
    throwIfEnded();
    return lastContext();
  }

  public SessionContext lastContext() {
    return Objects.requireNonNull(context, "The session has no context yet");
  }

  void answerDialogs(DialogPolicy policy) {
    options = options.answering(policy);
  }

  /** The logs, up to date with the browser and with the cookies that servers have set since. */
  SessionLogs currentLogs() {
    touch();
    learnCookies();
    return logs;
  }

  SessionLogs logs() {
    return logs;
  }

  void saveTrace(Path file) {
    learnCookies();
    trace.save(file, redactor);
  }

  private void learnCookies() {
    SessionContext now = context;
    try {
      if (now != null && now.link().isOpen()) {
        StateSecrets.addTo(redactor, now.cookies().read());
        now.control().flush();
      }
    } catch (UsherException e) {
      LOG.debug("Session {} ended while its cookies were read: {}", id, e.code());
    }
  }

  boolean isFenced() {
    SessionContext now = context;
    return now != null && now.link().fence().isUp();
  }

  void refuseIfFenced() {
    beforeEachCall();
    if (isFenced()) {
      throw fenced();
    }
  }

  UsherException fenced() {
    return new UsherException(
        ErrorCode.HUMAN_HAS_CONTROL,
        "A person has session " + id + ", or has been asked to take it. Wait for the handoff.");
  }

  void touch() {
    usage.touch();
  }

  /**
   * How long it has gone unused. Opening, a call in flight and a person's time all count as use.
   */
  Duration idleFor() {
    if (!opened || agent.isBusy() || isFenced()) {
      touch();
      return Duration.ZERO;
    }
    return usage.idleFor(lastContext().link().activity());
  }

  void closeIfIdle(Duration timeout) {
    String message = "Session %s was closed after %d s without use. Open another one.";
    endUnasked(
        new UsherException(ErrorCode.SESSION_CLOSED, message.formatted(id, timeout.toSeconds())),
        Change.EXPIRED,
        () -> idleFor().compareTo(timeout) >= 0);
  }

  void closeUnlessFenced() {
    end(
        closed(),
        Change.CLOSED,
        () -> {
          refuseIfFenced();
          return true;
        });
  }

  public void close() {
    end(closed(), Change.CLOSED, () -> true);
  }

  /** Frees the browser of a session that is in the store. It goes on there, so no event is due. */
  void endAsParked(BooleanSupplier condition) {
    String message = "Session %s was parked, so this page is gone. Ask the session for its page.";
    end(new UsherException(ErrorCode.SESSION_CLOSED, message.formatted(id)), null, condition);
  }

  private UsherException closed() {
    return new UsherException(
        ErrorCode.SESSION_CLOSED, "Session " + id + " is closed. Open another one.");
  }

  /** Ends a session whose context the agent closed itself, once that call has returned. */
  void closeIfAbandoned() {
    endUnasked(closed(), Change.CLOSED, this::isAbandoned);
  }

  boolean isAbandoned() {
    SessionContext now = context;
    return opened && now != null && now.link().isOpen() && !now.remote().isAlive();
  }

  private void lost(SessionContext which, UsherException reason) {
    if (!isClosed() && which.equals(context)) {
      Change change = reason.code() == ErrorCode.SESSION_CLOSED ? Change.CLOSED : Change.FAILED;
      shared.workers().execute(() -> endUnasked(reason, change, () -> true));
    }
  }

  /** No caller is there to hear of a failure. */
  private void endUnasked(UsherException reason, Change change, BooleanSupplier condition) {
    try {
      end(reason, change, condition);
    } catch (UsherException e) {
      LOG.warn("The trace of session {} was not saved: {}", id, e.getMessage());
    }
  }

  private void end(UsherException reason, @Nullable Change change, BooleanSupplier condition) {
    synchronized (this) {
      if (endReason != null || !condition.getAsBoolean()) {
        return;
      }
      endReason = reason;
    }
    SessionContext last = context;
    try {
      keeper().ifPresent(LoginKeeper::retire);
      Path file = options.traceFile();
      if (file != null && trace.isOn()) {
        saveTrace(file);
      }
    } finally {
      trace.discard();
      if (last != null) {
        last.close();
      }
      contextSource.release();
      shared.registry().remove(this);
      if (opened && change != null) {
        shared.emit(id, change);
      }
      ended.complete(null);
    }
  }

  @Override
  public void throwIfEnded() {
    UsherException reason = endReason;
    if (reason != null) {
      throw new UsherException(reason.code(), String.valueOf(reason.getMessage()));
    }
  }

  public boolean isAttached() {
    return attachment != null;
  }

  boolean isClosed() {
    return endReason != null;
  }

  public boolean isOpen() {
    return opened && !isClosed();
  }

  /** Completes once the session has ended and its context is closed. */
  public CompletableFuture<Void> ended() {
    return ended;
  }

  ParkingState parking() {
    return parking;
  }

  ManagerScope shared() {
    return shared;
  }

  BrowserSupply.ContextSource contextSource() {
    return contextSource;
  }

  @Override
  public SessionLogin login() {
    return login;
  }

  @Override
  public Logins logins() {
    return shared.logins();
  }

  public String id() {
    return id;
  }

  String tenant() {
    return shared.tenant();
  }

  @Override
  public SessionSettings options() {
    return options;
  }

  @Override
  public Optional<Account> account() {
    return Optional.ofNullable(account);
  }

  @Override
  public Optional<LoginKeeper> keeper() {
    return login.keeper();
  }

  Redactor redactor() {
    return redactor;
  }

  TraceRecorder trace() {
    return trace;
  }

  @Override
  public AgentSession agent() {
    return agent;
  }
}
