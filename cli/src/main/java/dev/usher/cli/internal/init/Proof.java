package dev.usher.cli.internal.init;

import dev.usher.cli.internal.check.Trial;
import dev.usher.cli.internal.init.recording.Realm;
import dev.usher.cli.internal.init.recording.TypedValues;
import dev.usher.session.SessionManager;
import dev.usher.token.Account;
import dev.usher.token.Env;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import dev.usher.token.UserSpec;
import dev.usher.token.internal.BrowserLogin;
import dev.usher.token.internal.Logins;
import dev.usher.token.internal.grant.Client;
import java.util.List;
import java.util.function.Function;

/** Tries a draft as {@code usher check} does. One login must open each env of its realm. */
record Proof(FrontendAdapter draft, TokenManager tokens, SessionManager sessions, Trial trial) {
  /**
   * @param afterPerson whether a person made the recorded login
   */
  void withNewLogin(Realm realm, UserOptions credentials, boolean afterPerson) {
    TypedValues typed = realm.login.typed();
    if (afterPerson && typed.code() != null) {
      // They have spent the present code, which the store does not know.
      credentials
          .seed(typed.username())
          .ifPresent(it -> Logins.of(tokens).totp(typed.username(), it));
    }
    UserSpec user = credentials.atHand(typed);
    List<Account> accounts = accounts(realm, env -> env.user(user));
    // The site has just accepted these credentials, whatever it said of them before.
    trial.flows(tokens, accounts.get(0), true);
    accounts.forEach(account -> trial.browser(sessions, account));
  }

  /** Caches the recorded login, so that the person is not asked again. */
  void withPersonsLogin(Realm realm) {
    List<Account> accounts = accounts(realm, Env::defaultUser);
    BrowserLogin made = new BrowserLogin(realm.login.after(), Client.DEFAULT);
    Logins.of(tokens).adopt(accounts.get(0), Client.DEFAULT, made);
    accounts.forEach(account -> trial.browser(sessions, account));
  }

  private List<Account> accounts(Realm realm, Function<Env, Account> user) {
    return realm.members.stream().map(member -> user.apply(draft.env(member.name()))).toList();
  }
}
