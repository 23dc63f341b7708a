package dev.usher.cli.internal.login;

import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.cli.internal.UserOption;
import dev.usher.token.Account;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code usher logout}. */
@Command(name = "logout", description = "Forget a cached login. The server is not told.")
public final class LogoutCommand implements Subcommand {
  @Parameters(paramLabel = "ENV", description = "An env of the adapter.")
  String env = "";

  @Mixin final UserOption user = new UserOption();

  @Override
  public void run(Invocation usher) {
    Account account = user.in(usher.adapter().env(env));
    usher.print(
        new Report()
            .with("env", env)
            .with("realm", account.env().realm())
            .with("user", account.user())
            .with("forgotten", usher.tokens().logout(account)));
  }
}
