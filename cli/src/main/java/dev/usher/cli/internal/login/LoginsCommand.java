package dev.usher.cli.internal.login;

import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.token.LoginSummary;
import dev.usher.token.TokenManager;
import java.time.temporal.ChronoUnit;
import java.util.List;
import picocli.CommandLine.Command;

/** {@code usher logins}. */
@Command(name = "logins", description = "List the cached and remembered logins, with no secret.")
public final class LoginsCommand implements Subcommand {
  @Override
  public void run(Invocation usher) {
    List<Report> all;
    try (TokenManager tokens = withNoAdapter(usher)) {
      all = tokens.logins().stream().map(LoginsCommand::describe).toList();
    }
    if (usher.json()) {
      usher.print(new Report().with("logins", all));
    } else if (all.isEmpty()) {
      usher.progress("No login is stored.");
    } else {
      usher.out().println(String.join("\n\n", all.stream().map(Report::text).toList()));
    }
  }

  /** The store says whose each login is, so a broken or missing adapter file does not matter. */
  static TokenManager withNoAdapter(Invocation usher) {
    return TokenManager.builder().store(usher.store()).tenant(usher.tenant()).build();
  }

  private static Report describe(LoginSummary login) {
    return new Report()
        .with("site", login.origins().stream().findFirst().orElse(null))
        .with("kind", login.isRemembered() ? "remembered" : "cached")
        .with("env", login.env().orElse(null))
        .with("user", login.user().orElse(null))
        .with("caller", login.caller().orElse(login.isRemembered() ? "*" : null))
        .with("updated", login.updatedAt().truncatedTo(ChronoUnit.SECONDS))
        .with("expires", login.expiresAt().truncatedTo(ChronoUnit.SECONDS));
  }
}
