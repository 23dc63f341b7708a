package dev.usher.cli.internal.login;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.cli.internal.UserOption;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.token.Account;
import dev.usher.token.Env;
import dev.usher.token.Login;
import java.time.temporal.ChronoUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code usher token}. Scripts call it often, so it must not load a browser's or server's code. */
@Command(name = "token", description = "Get a login, cached if there is one. Starts no browser.")
public final class TokenCommand implements Subcommand {
  @Parameters(paramLabel = "ENV", description = "An env of the adapter.")
  String env = "";

  @Mixin final UserOption user = new UserOption();

  @Option(names = "--fresh", description = "Log in now, despite the cache and any cool-down.")
  boolean fresh;

  @Option(names = "--print", description = "Print the bare bearer token; the rest goes to stderr.")
  boolean print;

  @Override
  public void run(Invocation usher) {
    Account account = user.in(usher.adapter().env(env));
    Login login = fresh ? usher.tokens().freshLogin(account) : usher.tokens().login(account);
    if (print) {
      Secret bearer = login.bearer().orElseThrow(() -> noBearer(account));
      usher.progress(usher.format(describe(login)));
      usher.out().println(bearer.reveal());
    } else {
      usher.print(describe(login));
    }
  }

  static Report describe(Login login) {
    Env env = login.account().env();
    return new Report()
        .with("env", env.name())
        .with("realm", env.realm())
        .with("appOrigin", Origin.of(env.app()))
        .with("expires", login.expiresAt().truncatedTo(ChronoUnit.SECONDS))
        .with("cached", login.cached());
  }

  private static UsherException noBearer(Account account) {
    return new UsherException(
        ErrorCode.INVALID_CONFIG,
        "The login of %s has no bearer token to print. Add `bearer` to the adapter, or get its"
                .formatted(account)
            + " cookies with `usher open --export`.");
  }
}
