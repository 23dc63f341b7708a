package dev.usher.token;

import dev.usher.UsherException;
import dev.usher.state.BrowserState;
import java.util.List;
import java.util.Optional;

/**
 * How one frontend logs in, and where it keeps the result in a browser.
 *
 * <p>An adapter does no I/O. It begins a flow by returning a {@link Step}, and a {@link
 * TokenManager} sends each request and hands the response back. One adapter serves many threads, so
 * keep an attempt's state in its {@link Flow}s, not in fields.
 */
public interface FrontendAdapter {
  /** Whether sessions of one account share a login. */
  enum Sharing {
    /** They share one. */
    SHARED,
    /** Each gets its own, so one's logout or token rotation cannot end the others. */
    PER_SESSION
  }

  /** The frontend's name. Adapters with different names never share a login. */
  String name();

  /** Where the frontend runs, and who can log in there. */
  List<EnvSpec> envs();

  /**
   * Begins a login. If only a person can do it, return {@link Step#humanRequired()} at once.
   * Returning that later, as the answer to a response, is fine too.
   */
  Step login(Attempt attempt);

  /**
   * How a session logs in through the app's own page, if it can. This is tried when {@link #login}
   * ends in {@link Step#humanRequired()}, before a person is asked.
   */
  default Optional<LoginForm> form(Account account) {
    return Optional.empty();
  }

  /**
   * Begins renewing a login without its password, or returns nothing if the app cannot. The flow
   * starts with the login's cookies, and what it saves is laid over the login's saved values.
   */
  default Optional<Step> refresh(Attempt attempt, Login login) {
    return Optional.empty();
  }

  /**
   * Begins asking the server whether it still honours a login: {@link Step.Done} means yes and
   * {@link Step.Fail} no. Return nothing if there is no way to ask, as when a login that a person
   * made lacks a saved value that the request needs. The flow starts with the login's cookies.
   */
  default Optional<Step> verify(Attempt attempt, Login login) {
    return Optional.empty();
  }

  /**
   * What a browser needs to be logged in at {@code login.account().env()}. Nothing else reaches the
   * browser. The default is every cookie of the login. State that was captured from a browser is
   * injected whole, without this call.
   */
  default BrowserState inject(Login login) {
    BrowserState.Builder state = BrowserState.builder();
    login.cookies().forEach(state::cookie);
    return state.build();
  }

  /**
   * Where a session opens when it is given no path: a path under the app's URL, or a URL on one of
   * the env's origins. The default is the app's URL.
   */
  default Optional<String> landing(Login login) {
    return Optional.empty();
  }

  /** Reads the expiry, and any bearer, from the state that a person's login left in a browser. */
  default Step.Done adopt(Account account, BrowserState state) {
    return Step.done();
  }

  /** A Playwright selector that is visible only when logged in. */
  default Optional<String> loggedIn() {
    return Optional.empty();
  }

  /** A Playwright selector that is visible only when logged out. */
  default Optional<String> loggedOut() {
    return Optional.empty();
  }

  /** Whether sessions of one account share a login. By default they do. */
  default Sharing sharing() {
    return Sharing.SHARED;
  }

  /**
   * The env with this name, or else the first whose pattern matches it.
   *
   * @throws UsherException {@code invalid_config} if there is none, or its URLs are malformed
   */
  default Env env(String name) {
    return Env.resolve(this, name);
  }
}
