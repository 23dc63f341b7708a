package dev.usher.token.internal.cache;

import dev.usher.internal.Digests;
import dev.usher.net.Origin;
import dev.usher.net.ProxyServer;
import dev.usher.token.Account;
import dev.usher.token.Login;
import dev.usher.token.internal.Rung;
import dev.usher.token.internal.TokenAccess;
import dev.usher.token.internal.grant.Client;
import dev.usher.token.internal.grant.Grant;
import dev.usher.token.internal.grant.LoginKey;
import java.util.List;

/**
 * Who wants a login, and whether for a browser or for API calls.
 *
 * @param rungs the caller's own ways of logging in
 */
record Caller(Account account, Client client, boolean isBrowser, List<Rung> rungs) {
  static Caller forApi(Account account) {
    return new Caller(account, Client.DEFAULT, false, List.of());
  }

  Caller appearingAs(Client other) {
    return new Caller(account, other, isBrowser, rungs);
  }

  /** A server may tie a login to its source address, so each proxy has its own. */
  LoginKey key() {
    String own = TokenAccess.get().key(account);
    ProxyServer proxy = client.proxy();
    String login =
        proxy == null ? own : Digests.of(own, proxy.toString(), proxy.username().orElse(""));
    return new LoginKey(login, own, account.toString(), ListedLogin.labelOf(account));
  }

  String serverKey() {
    return TokenAccess.get().serverKey(account);
  }

  List<Rung> unattendedRungs() {
    return rungs.stream().filter(rung -> !rung.needsPerson()).toList();
  }

  List<Rung> personRungs() {
    return rungs.stream().filter(Rung::needsPerson).toList();
  }

  /** The caller as a renewal in the background may act for it. */
  Caller inBackground() {
    return new Caller(account, client, isBrowser, rungs.stream().filter(Rung::renews).toList());
  }

  /** Whether it can log in unattended where the adapter's HTTP steps cannot. */
  boolean canFillForms() {
    return !unattendedRungs().isEmpty();
  }

  /** A page's own state has no bearer, and is of no use to another app of the realm. */
  boolean accepts(Grant grant) {
    if (grant.isPlaceholder()) {
      return canFillForms();
    }
    Origin page = grant.owningPage();
    return page == null || (isBrowser && page.equals(Origin.of(account.env().app())));
  }

  Login login(Grant grant, boolean cached) {
    return TokenAccess.get().login(account, grant, cached);
  }
}
