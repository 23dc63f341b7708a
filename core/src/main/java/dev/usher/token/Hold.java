package dev.usher.token;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.internal.Redactor;
import dev.usher.state.BrowserState;
import dev.usher.token.internal.Client;
import dev.usher.token.internal.HeldLogin;
import dev.usher.token.internal.Person;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A session's hold on a slot: the account's shared one or, for a per-session login, its own. */
final class Hold implements HeldLogin {
  private static final Logger LOG = LoggerFactory.getLogger(TokenManager.class);

  /** A login, and the slot that it came from. */
  private record Source(Slot slot, Login login) {}

  private final Machinery machinery;
  private final Slot shared;
  private final @Nullable Person person;
  private final Redactor redactor;
  private final Consumer<Grant> subscriber = this::offer;
  private final Future<?> upkeep;

  /** Not the hold's own lock, which a slot takes when it offers a grant. */
  private final Object upkeepLock = new Object();

  private volatile Caller caller;
  private volatile Source source;
  private volatile @Nullable Grant loggedOutOf;
  private @Nullable Consumer<Login> listener;
  private @Nullable Login undelivered;
  private boolean delivering;
  private volatile boolean closed;

  private Hold(Machinery machinery, Caller caller, Slot shared, @Nullable Person person) {
    this.machinery = machinery;
    this.caller = caller;
    this.shared = shared;
    this.person = person;
    this.redactor = shared.redactor().child();
    this.source = acquire();
    this.upkeep = machinery.workers().repeat(this::keepUp);
  }

  static Hold take(Machinery machinery, Caller caller, Slot shared, @Nullable Person person) {
    Hold hold = new Hold(machinery, caller, shared, person);
    hold.source.slot().listen(hold.subscriber);
    return hold;
  }

  private Source acquire() {
    return isShared() ? new Source(shared, shared.get(caller, person)) : acquireOwn();
  }

  /** A person is asked once, not once per session, so their login is shared in any case. */
  private boolean isShared() {
    Grant cached = shared.current();
    return caller.account().adapter().sharing() == FrontendAdapter.Sharing.SHARED
        || (cached != null && cached.byPerson() && machinery.clock().millis() < cached.staleAt())
        || shared.ladder(caller).hasPersonsLogin();
  }

  private Source acquireOwn() {
    Slot own = new Slot(machinery, new Shelf.Private(), caller.account(), redactor);
    try {
      return new Source(own, own.get(caller));
    } catch (UsherException e) {
      if (e.code() != ErrorCode.HUMAN_REQUIRED || person == null) {
        throw e;
      }
      return new Source(shared, shared.ask(caller, person, e));
    }
  }

  /** Another session's logout may have emptied the slot. This page still needs its next token. */
  private void keepUp() {
    synchronized (upkeepLock) {
      if (!closed) {
        Source now = source;
        Grant mine = now.login().grant();
        now.slot().renewIfStale(caller, mine.isSameAs(loggedOutOf) ? null : mine);
      }
    }
  }

  @Override
  public Login login() {
    return source.login();
  }

  @Override
  public Redactor redactor() {
    return redactor;
  }

  @Override
  public Optional<Client> personsClient() {
    return Optional.of(login().grant()).filter(Grant::byPerson).map(Grant::client);
  }

  @Override
  public synchronized void onRenewed(Consumer<Login> listener) {
    this.listener = listener;
    startDelivery();
  }

  private synchronized void offer(Grant grant) {
    // A token that one page rotated is that page's, however this process came to hear of it.
    if (closed || grant.isSameAs(login().grant()) || grant.isPagesOwn()) {
      return;
    }
    undelivered = new Login(caller.account(), grant, login().cached());
    source = new Source(source.slot(), undelivered);
    startDelivery();
  }

  private synchronized void startDelivery() {
    if (!delivering && listener != null && undelivered != null) {
      delivering = true;
      machinery.workers().execute(this::deliver);
    }
  }

  /** A listener that is slow skips to the newest login. */
  private void deliver() {
    while (true) {
      Login login;
      Consumer<Login> to;
      synchronized (this) {
        login = undelivered;
        to = listener;
        undelivered = null;
        if (login == null || to == null || closed) {
          delivering = false;
          return;
        }
      }
      try {
        to.accept(login);
      } catch (RuntimeException e) {
        LOG.warn("A session did not take the new {}", login, redactor.throwable(e));
      }
    }
  }

  @Override
  public boolean loggedOut(Login given) {
    boolean kept = source.slot().complaints().loggedOut(caller, given.grant());
    if (!kept) {
      loggedOutOf = given.grant();
    }
    return kept;
  }

  @Override
  public void appearAs(String userAgent) {
    Client now = caller.client();
    Client next = new Client(now.proxy(), userAgent, now.language(), now.timeZone());
    caller = new Caller(login().account(), next, true);
  }

  @Override
  public Login replace(Login given) {
    Slot old = source.slot();
    old.stopListening(subscriber);
    old.drop(given.grant());
    Source next = acquire();
    synchronized (this) {
      source = next;
      undelivered = null;
    }
    next.slot().listen(subscriber);
    return next.login();
  }

  @Override
  public Login pageReplaced(Login given, BrowserState changes) {
    Login next = source.slot().complaints().pageReplaced(given, changes);
    synchronized (this) {
      if (given.grant().isSameAs(login().grant())) {
        source = new Source(source.slot(), next);
      }
    }
    return next;
  }

  @Override
  public void close() {
    synchronized (upkeepLock) {
      closed = true;
    }
    upkeep.cancel(false);
    source.slot().stopListening(subscriber);
  }
}
