package dev.usher.cli.internal.login;

import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.SourceOptions;
import dev.usher.cli.internal.Subcommand;
import dev.usher.cli.internal.UserOption;
import dev.usher.session.SessionManager;
import dev.usher.session.internal.SessionAccess;
import dev.usher.token.Account;
import dev.usher.token.Env;
import dev.usher.token.internal.Logins;
import dev.usher.token.internal.TokenAccess;
import dev.usher.token.internal.passkey.PasskeyTable;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code usher passkey}. */
@Command(
    name = "passkey",
    description = "Add, list or remove a user's passkey.",
    subcommands = {
      PasskeyCommand.Add.class,
      PasskeyCommand.ListKeys.class,
      PasskeyCommand.Remove.class
    })
public final class PasskeyCommand {
  private static PasskeyTable table(Invocation usher) {
    return Logins.of(usher.tokens()).passkeys();
  }

  private static Report row(Account account, PasskeyTable.Listed key) {
    return new Report()
        .with("user", account.user())
        .with("site", key.site())
        .with("added", key.added().truncatedTo(ChronoUnit.SECONDS));
  }

  /** {@code usher passkey add}. */
  @Command(
      name = "add",
      description = "Log in, have the site register a passkey, store it, and try it.")
  public static final class Add implements Subcommand {
    @Parameters(paramLabel = "ENV", description = "An env of the adapter.")
    String env = "";

    @Mixin final UserOption user = new UserOption();

    @Option(
        names = "--at",
        paramLabel = "PATH|URL",
        description = "The page on which the site adds passkeys. Default: the app's first.")
    String at = "";

    @Option(
        names = "--press",
        paramLabel = "TEXT",
        description = "A button on the way there. Repeatable.")
    List<String> presses = new ArrayList<>();

    @Option(
        names = "--password",
        paramLabel = "SOURCE",
        description = "A password for this login only, for a user who will have none.")
    @Nullable String password;

    @Override
    public void run(Invocation usher) {
      Account account = user.in(usher.adapter().env(env));
      if (password != null) {
        account =
            TokenAccess.get().withPassword(account, SourceOptions.parse("--password", password));
      }
      SessionManager sessions = usher.own(usher.sessions().tokens(usher.tokens()).build());
      boolean used = SessionAccess.get().addPasskey(sessions, account, at, presses);
      if (!used) {
        usher.progress(
            "The key is stored, but a fresh login was not asked for it. Check that the site lists it, and that its logins use passkeys.");
      }
      usher.print(row(account, table(usher).find(account).orElseThrow()).with("used", used));
    }
  }

  /** {@code usher passkey list}. */
  @Command(
      name = "list",
      description = "List the stored passkeys of an env's users. No key is shown.")
  public static final class ListKeys implements Subcommand {
    @Parameters(paramLabel = "ENV", description = "An env of the adapter.")
    String env = "";

    @Override
    public void run(Invocation usher) {
      Env where = usher.adapter().env(env);
      List<Report> rows =
          where.users().stream()
              .flatMap(account -> table(usher).find(account).map(key -> row(account, key)).stream())
              .toList();
      usher.print(new Report().with("passkeys", rows));
    }
  }

  /** {@code usher passkey remove}. */
  @Command(
      name = "remove",
      description =
          "Delete a user's stored passkey for good. Remove it on the site first: the site is not told.")
  public static final class Remove implements Subcommand {
    @Parameters(paramLabel = "ENV", description = "An env of the adapter.")
    String env = "";

    @Mixin final UserOption user = new UserOption();

    @Override
    public void run(Invocation usher) {
      Account account = user.in(usher.adapter().env(env));
      usher.print(
          new Report().with("user", account.user()).with("removed", table(usher).remove(account)));
    }
  }
}
