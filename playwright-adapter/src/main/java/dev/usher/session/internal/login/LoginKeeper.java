package dev.usher.session.internal.login;

import dev.usher.UsherException;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.context.ContextCookies;
import dev.usher.session.internal.context.ContextCookies.Place;
import dev.usher.session.internal.context.FrameOrigins;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.context.StorageKey;
import dev.usher.session.internal.protocol.FrameHandle;
import dev.usher.session.internal.protocol.PageHandle;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.state.internal.StateSecrets;
import dev.usher.token.Login;
import dev.usher.token.internal.HeldLogin;
import dev.usher.token.internal.PageChange;
import dev.usher.token.internal.grant.Client;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a live session and the cached login in step, in both directions.
 *
 * <table>
 *   <caption>What follows from what</caption>
 *   <tr><td>The login is renewed<td>The page gets it, unless it has touched what would change
 *   <tr><td>The agent is about to act for the first time<td>The cache learns whose the login is
 *   <tr><td>The page replaces a value<td>The cache gets the page's state, if it is the same user's
 *   <tr><td>The same, after a password or a person<td>The cached login is verified or dropped
 *   <tr><td>The page removes the credentials, or shows as logged out<td>Likewise
 * </table>
 */
public final class LoginKeeper {
  private static final Logger LOG = LoggerFactory.getLogger(LoginKeeper.class);
  private static final Duration DEADLINE = Duration.ofSeconds(20);
  private static final Duration GLANCE = Duration.ofSeconds(2);

  private final HeldLogin held;
  private final LoginCheck check;
  private final Redactor redactor;
  private final AtomicLong responses = new AtomicLong();
  private final Queue<CompletableFuture<?>> questions = new ConcurrentLinkedQueue<>();

  private volatile SessionContext context;
  private volatile Login given;
  private volatile boolean confirmed;
  private volatile boolean userInDoubt;
  private volatile boolean acted;
  private volatile boolean actedSinceAudit;
  private volatile long auditedAt;
  private volatile long sweptAt;
  private volatile boolean sweepAgain;

  private final PageEdits edits;
  private BrowserState unsaved = BrowserState.empty();
  private boolean retired;
  private boolean reported;
  private boolean isAnothers;
  private boolean writing;

  /** Starts on a context that has been given the login and has not loaded a page yet. */
  LoginKeeper(HeldLogin held, Login given, SessionContext context, Redactor redactor) {
    this.held = held;
    this.given = given;
    check = new LoginCheck(given.account().env().adapter());
    this.redactor = redactor;
    this.context = context;
    edits = new PageEdits(given.state());
    follow(context);
  }

  /** Moves to the session's new context, before that loads a page. */
  public void follow(SessionContext next) {
    context = next;
    BrowserState state = given.state();
    if (!state.cookies().isEmpty()) {
      next.control().onAnyResponse(responses::incrementAndGet);
    }
    Map<StorageKey, Secret> slots = StorageKey.allOf(state);
    if (!slots.isEmpty()) {
      next.storageWatch().watch(slots.keySet());
      Futures.await(next.storageWatch().start(), DEADLINE, "watching the page's storage");
    }
  }

  public Login login() {
    return given;
  }

  /** The open has succeeded. Until then, a logged-out page is the opener's to deal with. */
  void confirm() {
    confirmed = true;
    held.onRenewed(this::renew);
  }

  /** The agent is about to do something in the page, after which it may be another user. */
  public void beforeActing() {
    if (confirmed && !acted && !context.link().fence().isUp()) {
      beforeFirstAct();
    }
    if (confirmed) {
      acted = true;
    }
    actedSinceAudit = confirmed;
  }

  public boolean hasActed() {
    return acted;
  }

  /** Whether the account has been logged out, here or in another process. */
  public boolean isForgotten() {
    return held.isForgotten();
  }

  /**
   * Whether a page that nobody has used is as good as one opened now.
   *
   * @param byMarkers whether the page should show the adapter's markers
   */
  public synchronized boolean isStillGood(boolean byMarkers) {
    return !retired
        && !reported
        && (!byMarkers || check.showsLoggedIn(context))
        && held.stands(given);
  }

  /**
   * How the session stands to its login, unless its pages have logged out or hold a login of their
   * own.
   */
  synchronized Optional<LoginTie> tie(boolean byMarkers, Client client) {
    audit();
    if (retired
        || reported
        || isAnothers
        || edits.credentialsGone()
        || !edits.replacements().isEmpty()) {
      return Optional.empty();
    }
    boolean shown =
        byMarkers
            && context.control().pages().stream()
                .findFirst()
                .map(PageHandle::mainFrame)
                .filter(first -> isOnTheApp(first) && check.showsLoggedIn(context, first))
                .isPresent();
    return Optional.of(
        new LoginTie(writing ? "" : LoginTie.digestOf(given), client, shown, acted, userInDoubt));
  }

  /** Whether a reading shows a logout, of which the browser's report may still be on its way. */
  public synchronized boolean isLoggedOutIn(BrowserState read) {
    return edits.storedCredentialsGoneFrom(read);
  }

  /** Takes up where the keeper of a parked session left off, before a page loads. */
  void carryOn(LoginTie tie) {
    acted = tie.acted();
    userInDoubt = tie.userInDoubt();
  }

  /** What the page has done so far is its own doing, and so is saved first. */
  public synchronized void beforeFirstAct() {
    compare(edits::readClosely);
    try {
      if (!retired && !userInDoubt) {
        Login before = given;
        given = held.learnUser(before);
        takeReissued(before.state().cookies());
      }
    } catch (UsherException e) {
      LOG.debug("Could not learn whose the login of {} is: {}", given.account(), e.code());
    }
  }

  /** A server that has replaced one of these while Usher asked about it may refuse the old one. */
  private void takeReissued(List<Cookie> asked) {
    Map<Place, Cookie> reissued = ContextCookies.byPlace(given.state().cookies());
    reissued.keySet().retainAll(ContextCookies.byPlace(asked).keySet());
    reissued.values().removeAll(asked);
    context.cookies().add(reissued.values());
    edits.replace(reissued.values());
  }

  /** Someone may have logged in as another user, so the page's values must not be cached. */
  public void doubtUser() {
    userInDoubt = true;
  }

  /** The agent types into a field. Nothing is cached until it is known to be no secret one. */
  public void doubtUserIf(CompletableFuture<Boolean> secretField) {
    CompletableFuture<?> question =
        secretField.thenAccept(
            secret -> {
              if (secret) {
                doubtUser();
              }
            });
    questions.removeIf(CompletableFuture::isDone);
    questions.add(question);
  }

  /** Whether anything has happened that {@link #audit} has not seen. It does not block. */
  public boolean needsAudit() {
    return stirs() != auditedAt;
  }

  /** For opens that ask at once: the first does the audit, and the rest wait for it. */
  public synchronized void auditIfNeeded() {
    if (needsAudit()) {
      audit();
    }
  }

  /** Reports to the cache what the page has done with the login. It does not throw. */
  public synchronized void audit() {
    long stirs = stirs();
    if (compare(edits::readClosely) && askWhoseItIs()) {
      auditedAt = stirs;
    }
  }

  /** Returns whether nothing went wrong. */
  private boolean askWhoseItIs() {
    try {
      if (actedSinceAudit && !retired) {
        actedSinceAudit = false;
        isAnothers |= held.actedOn(given);
      }
      return true;
    } catch (UsherException e) {
      LOG.debug("Could not ask whose the login of {} is: {}", given.account(), e.code());
      return false;
    }
  }

  /** Returns whether nothing went wrong. */
  private synchronized boolean compare(BiConsumer<SessionContext, Boolean> reading) {
    try {
      if (!retired && !context.link().fence().isUp()) {
        reading.accept(context, !writing);
        report();
      }
      return true;
    } catch (UsherException e) {
      LOG.debug("Could not compare a page with the login of {}: {}", given.account(), e.code());
      return false;
    }
  }

  /** A page writes a token a moment after it arrives, so each stir is followed by two sweeps. */
  public boolean needsSweep() {
    return sweepAgain || stirs() != sweptAt;
  }

  /**
   * Reports the writes heard of so far, and looks for a logged-out page. It may wait for a busy
   * page.
   */
  public void sweep() {
    long stirs = stirs();
    sweepAgain = stirs != sweptAt;
    sweptAt = stirs;
    compare(edits::read);
    if (confirmed && check.knowsLoggedOut() && isOnTheApp() && !context.link().fence().isUp()) {
      Login shown = given;
      if (check.showsLoggedOut(context, GLANCE)) {
        reportLoggedOut(shown);
      }
    }
  }

  /** A last audit, after which it reports and writes nothing. */
  public synchronized void retire() {
    audit();
    retired = true;
  }

  /** Retires with no last audit, and returns what the login has become by now. */
  synchronized Login abandon() {
    retired = true;
    return given;
  }

  private void report() {
    if (edits.credentialsGone()) {
      reportLoggedOut(given);
      retired = confirmed;
      return;
    }
    BrowserState replaced = edits.replacements();
    // A server that refuses a cookie often sets an anonymous one, which is not worth keeping.
    if (replaced.isEmpty() || (!confirmed && replaced.origins().isEmpty())) {
      return;
    }
    StateSecrets.addTo(redactor, replaced);
    // A question that stays open is about a field that has not appeared, so nothing was typed.
    Futures.settles(Futures.all(List.copyOf(questions)), GLANCE);
    if (userInDoubt) {
      reportLoggedOut(given);
    } else if (!replaced.equals(unsaved)) {
      save(new PageChange(replaced, edits.droppedChunks(), acted));
    }
  }

  private void save(PageChange change) {
    Optional<Login> saved = held.pageChanged(given, change);
    unsaved = saved.isPresent() ? BrowserState.empty() : change.replaced();
    if (saved.isPresent()) {
      given = saved.get();
      edits.accept(change);
      takeReissued(change.replaced().cookies());
    }
  }

  private synchronized void reportLoggedOut(Login shown) {
    if (confirmed && !reported) {
      held.loggedOut(shown);
      reported = true;
    }
  }

  private void renew(Login next) {
    try {
      StateSecrets.addTo(redactor, next.state());
      Map<StorageKey, Secret> old;
      Map<StorageKey, Secret> changed = new HashMap<>(StorageKey.allOf(next.state()));
      SessionContext target;
      synchronized (this) {
        target = context;
        old = StorageKey.allOf(edits.given());
        changed.entrySet().removeAll(old.entrySet());
        if (!takeOn(next, changed)) {
          return;
        }
        edits.keepAdditions(old, changed);
        writing = true;
      }
      // Outside the lock: a page that shows a dialog holds this up, and must hold up nobody else.
      target.storageWatch().watch(changed.keySet());
      target.storage().replace(old, changed);
    } catch (UsherException e) {
      LOG.debug("Could not give a page the renewed login of {}: {}", next.account(), e.code());
    } finally {
      synchronized (this) {
        writing = false;
      }
    }
  }

  /** Gives the browser the new cookies and headers, if the page still uses what it was given. */
  private boolean takeOn(Login next, Map<StorageKey, Secret> changed) {
    if (retired) {
      return false;
    }
    edits.readClosely(context, true);
    Map<Place, Cookie> cookies = ContextCookies.byPlace(next.state().cookies());
    cookies.entrySet().removeAll(ContextCookies.byPlace(edits.given().cookies()).entrySet());
    if (edits.credentialsGone()
        || changed.keySet().stream().anyMatch(edits::touched)
        || cookies.keySet().stream().anyMatch(edits::removed)) {
      return false;
    }
    cookies.values().removeIf(edits::touched);
    context.cookies().add(cookies.values());
    context.cookies().remove(edits.chunksMissingFrom(next.state()));
    context.addHeaders(next.state());
    given = next;
    reported = false;
    edits.rebase(next.state());
    return true;
  }

  private boolean isOnTheApp() {
    return context.currentFrame().filter(this::isOnTheApp).isPresent();
  }

  private boolean isOnTheApp(FrameHandle frame) {
    return FrameOrigins.originOf(frame)
        .filter(given.account().env().origins()::contains)
        .isPresent();
  }

  private long stirs() {
    return context.link().activity() + context.storageWatch().writes() + responses.get();
  }
}
