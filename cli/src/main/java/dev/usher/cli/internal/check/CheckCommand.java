package dev.usher.cli.internal.check;

import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.cli.internal.Terminal;
import dev.usher.cli.internal.UserOption;
import dev.usher.token.Account;
import dev.usher.token.EnvSpec;
import dev.usher.token.FrontendAdapter;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code usher check}. */
@Command(name = "check", description = "Validate the adapter, and try it step by step.")
public final class CheckCommand implements Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "ENV",
      description = "The env to try. Default: the adapter's env, if it has only one.")
  @Nullable String env;

  @Mixin final UserOption user = new UserOption();

  @Option(names = "--offline", description = "Only validate the file.")
  boolean offline;

  @Option(names = "--fresh", description = "Send credentials that were refused a short time ago.")
  boolean fresh;

  @Option(names = "--no-browser", description = "Try the requests, but not the page.")
  boolean noBrowser;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "How long the page has to show loggedIn. Default: 30s.")
  Duration timeout = Duration.ofSeconds(30);

  @Override
  public void run(Invocation usher) {
    Consumer<String> lines =
        usher.json() ? line -> {} : line -> usher.out().println(Terminal.printable(line));
    FrontendAdapter adapter = usher.adapter();
    List<String> envs = adapter.envs().stream().map(EnvSpec::name).toList();
    Optional<Account> account = chosen(envs).map(adapter::env).map(user::in);
    lines.accept(
        "The adapter %s is valid. Envs: %s.".formatted(adapter.name(), String.join(", ", envs)));

    Report report = new Report().with("adapter", adapter.name()).with("envs", envs);
    Trial trial = new Trial(lines, timeout);
    boolean passed = false;
    try {
      if (account.isPresent() && !offline) {
        report.with("env", account.get().env().name()).with("user", account.get().user());
        lines.accept("Trying " + account.get() + ".");
        tryOut(usher, trial, account.get());
      } else if (!offline) {
        usher.progress("No login was tried. To try one, name its env: usher check ENV");
      }
      passed = true;
    } finally {
      if (usher.json()) {
        usher.print(report.with("stages", trial.stages()).with("ok", passed));
      }
    }
  }

  /** With several envs, one may be production, so none is logged in to unasked. */
  private Optional<String> chosen(List<String> envs) {
    boolean obvious = !offline && envs.size() == 1 && !envs.get(0).contains("*");
    return Optional.ofNullable(env == null && obvious ? envs.get(0) : env);
  }

  private void tryOut(Invocation usher, Trial trial, Account account) {
    if (noBrowser || account.env().adapter().form(account).isEmpty()) {
      trial.flows(usher.tokens(), account, fresh);
    } else {
      trial.flowsBeforeForm(usher.tokens(), account, fresh);
    }
    if (!noBrowser) {
      trial.browser(usher.own(usher.sessions().tokens(usher.tokens()).build()), account);
    }
  }
}
