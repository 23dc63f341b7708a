package dev.usher.cli.internal.login;

import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.cli.internal.UserOption;
import dev.usher.cli.internal.WebAddress;
import dev.usher.net.Origin;
import dev.usher.token.Account;
import dev.usher.token.LoginSummary;
import dev.usher.token.TokenManager;
import dev.usher.token.internal.RememberedSite;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code usher logout}. */
@Command(
    name = "logout",
    description = "Forget an env's login, or all of a site's. The server is not told.")
public final class LogoutCommand implements Subcommand {
  @Parameters(
      paramLabel = "ENV|URL",
      description = "An env of the adapter, or a site that `usher logins` lists.")
  String env = "";

  @Mixin final UserOption user = new UserOption();

  @Override
  public void run(Invocation usher) {
    if (env.contains("://")) {
      forgetSite(usher, Origin.of(WebAddress.parse(env).uri()));
      return;
    }
    Account account = user.in(usher.adapter().env(env));
    usher.print(
        new Report()
            .with("env", env)
            .with("realm", account.env().realm())
            .with("user", account.user())
            .with("forgotten", usher.tokens().logout(account)));
  }

  private void forgetSite(Invocation usher, Origin site) {
    int count = 0;
    try (TokenManager tokens = LoginsCommand.withNoAdapter(usher)) {
      for (LoginSummary login : tokens.logins()) {
        if (isOn(site, login) && user.matches(login.user()) && tokens.forget(login.id())) {
          count++;
        }
      }
    }
    usher.print(new Report().with("site", site).with("forgotten", count > 0).with("logins", count));
  }

  /** A remembered login counts wherever a session would be given it. */
  private static boolean isOn(Origin site, LoginSummary login) {
    return login.origins().contains(site)
        || (login.isRemembered() && RememberedSite.isBeside(login.origins(), site));
  }
}
