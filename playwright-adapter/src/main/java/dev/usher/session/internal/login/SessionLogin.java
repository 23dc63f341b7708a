package dev.usher.session.internal.login;

import dev.usher.secret.internal.Redactor;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.token.Account;
import dev.usher.token.Login;
import dev.usher.token.internal.BrowserLogin;
import dev.usher.token.internal.HeldLogin;
import dev.usher.token.internal.grant.Client;
import dev.usher.token.internal.network.BasicCredentials;
import dev.usher.token.internal.network.NetworkRoute;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The login that a session holds, if it has one. Only the agent's thread changes it. */
public final class SessionLogin {
  private final Redactor redactor;
  private final CompletableFuture<?> sessionEnded;
  private volatile Client client;
  private volatile @Nullable HeldLogin held;
  private volatile @Nullable LoginKeeper keeper;

  public SessionLogin(Client client, Redactor redactor, CompletableFuture<?> sessionEnded) {
    this.client = client;
    this.redactor = redactor;
    this.sessionEnded = sessionEnded;
  }

  /** How the session first appeared, which is what its login is cached under. */
  Client client() {
    return client;
  }

  /** How the session stands to the cached login, if it still follows one. */
  public Optional<LoginTie> tie(boolean byMarkers) {
    return keeper().flatMap(it -> it.tie(byMarkers, client));
  }

  void carryOn(LoginTie tie) {
    client = tie.client();
  }

  /** The way to the account's env, on which a login by HTTP Basic also answers the app. */
  public NetworkRoute route(Account account) {
    HeldLogin now = held;
    NetworkRoute route = NetworkRoute.of(account);
    return now == null ? route : route.answering(BasicCredentials.of(now.login()));
  }

  /** Holds a login until the session ends or holds another. */
  void hold(HeldLogin next) {
    Optional.ofNullable(held).ifPresent(HeldLogin::close);
    held = next;
    redactor.follow(next.redactor());
    Futures.ignore(sessionEnded.thenRun(next::close));
  }

  /** Redacts what a login that is still under way comes to know. */
  void conceal(Redactor known) {
    redactor.follow(known);
  }

  /** Keeps a context in step with a login that it has been given. */
  LoginKeeper keep(HeldLogin source, Login given, SessionContext context) {
    LoginKeeper next = new LoginKeeper(source, given, context, redactor);
    keeper = next;
    return next;
  }

  /** Caches a login that a person has made in the live session, and keeps the two in step. */
  public void adopt(LoginHost session, Account account, BrowserLogin made) {
    keeper().ifPresent(LoginKeeper::retire);
    session.logins().adopt(account, client, made);
    HeldLogin next = session.logins().hold(account, client, List.of());
    hold(next);
    keep(next, next.login(), session.context()).confirm();
  }

  /** Stops listening to a page that has refused its login. */
  void stopKeeping() {
    keeper = null;
  }

  /** Whether the login was made in the session's own context, because it works in no other. */
  public boolean isBoundToItsTab() {
    return held != null && keeper == null;
  }

  public Optional<LoginKeeper> keeper() {
    return Optional.ofNullable(keeper);
  }
}
