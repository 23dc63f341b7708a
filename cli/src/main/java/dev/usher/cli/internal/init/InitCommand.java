package dev.usher.cli.internal.init;

import com.microsoft.playwright.PlaywrightException;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.NetworkOptions;
import dev.usher.cli.internal.OutputFiles;
import dev.usher.cli.internal.Pages;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.cli.internal.WebAddress;
import dev.usher.cli.internal.check.Trial;
import dev.usher.cli.internal.init.draft.AdapterText;
import dev.usher.cli.internal.init.draft.Names;
import dev.usher.cli.internal.init.recording.Realm;
import dev.usher.cli.internal.init.recording.Recording;
import dev.usher.cli.internal.init.recording.Urls;
import dev.usher.cli.internal.init.watch.FormVisitor;
import dev.usher.cli.internal.init.watch.LastSight;
import dev.usher.cli.internal.init.watch.LoginWatcher;
import dev.usher.cli.internal.init.watch.NamedSites;
import dev.usher.cli.internal.init.watch.PersonAtWindow;
import dev.usher.cli.internal.init.watch.RealmTrial;
import dev.usher.cli.internal.init.watch.Visitor;
import dev.usher.internal.Threads;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.token.Account;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.LoginForm;
import dev.usher.token.TokenManager;
import dev.usher.token.UserSpec;
import dev.usher.token.internal.Logins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code usher init}: watches a login, drafts the adapter, and proves it. */
@Command(name = "init", description = "Draft usher.yaml by watching one login, and prove it.")
public final class InitCommand implements Subcommand {
  private static final String EVIDENCE = "usher-init-failure";

  @Parameters(
      arity = "1..*",
      paramLabel = "[ENV=]URL",
      description = "The app. Further deployments share a realm if they accept the same login.")
  List<String> urls = new ArrayList<>();

  @Mixin final UserOptions credentials = new UserOptions();

  @Option(names = "--headed", description = "Log in yourself, in a window.")
  boolean headed;

  @Option(names = "--name", paramLabel = "NAME", description = "Default: from the page's title.")
  @Nullable String name;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Default: --adapter, or ./usher.yaml.")
  @Nullable Path out;

  @Option(names = "--force", description = "Replace the file if it exists.")
  boolean force;

  @Option(
      names = "--api",
      paramLabel = "URL",
      description = "Another site that may get the password, such as an identity provider.")
  List<String> otherSites = new ArrayList<>();

  @Option(
      names = "--press",
      paramLabel = "TEXT",
      description = "A provider to choose or a consent to give, by its button. Repeatable.")
  List<String> presses = new ArrayList<>();

  @Mixin final NetworkOptions network = new NetworkOptions();

  @Option(names = "--allow-http", description = "Let the password travel unencrypted.")
  boolean allowHttp;

  @Option(names = "--timeout", paramLabel = "TIME", description = "For each wait. Default: 30s.")
  Duration timeout = Duration.ofSeconds(30);

  @Override
  public void run(Invocation usher) throws IOException {
    Path file = target(usher);
    Map<String, HttpUrl> targets = EnvArguments.parse(urls);
    NamedSites sites = sites(targets);
    credentials.validate();
    TokenManager tokens = usher.own(usher.tokenManager().build());
    Optional<UserSpec> user = headed ? Optional.empty() : Optional.of(user(usher));
    SessionManager sessions = usher.own(usher.sessions().tokens(tokens).headed(headed).build());
    Proof proof = new Proof(file, force, tokens, sessions, new Trial(usher::progress, timeout));
    LastSight lastSight = new LastSight();
    Report report =
        new Report().with("adapter", file.toAbsolutePath()).with("envs", targets.keySet());
    try {
      HttpUrl first = targets.values().iterator().next();
      if (user.isPresent() && logsInByBasic(tokens, sites.account(first, user.get()))) {
        Account account = sites.account(first, user.get());
        AdapterText text = text(Names.slug(first.host(), "app"));
        FrontendAdapter draft =
            proof.write(
                text.basic(targets, Map.of(account.username(), credentials.forAdapter(file))));
        targets.keySet().forEach(env -> proof.bySteps(List.of(draft.env(env).user(user.get()))));
        usher.print(report.with("realms", targets.keySet()).with("login", "basic"));
        return;
      }
      Visitor visitor =
          user.<Visitor>map(it -> new FormVisitor(sites, it, Logins.of(tokens), timeout))
              .orElseGet(() -> new PersonAtWindow(() -> askPerson(usher)));
      SessionOptions options = SessionOptions.builder().timeout(timeout).locale(Locale.US).build();
      List<Realm> realms =
          survey(
              usher,
              new LoginWatcher(sessions, options, visitor, sites, lastSight),
              targets,
              sites);
      Drafting drafting =
          new Drafting(
              realms, text(nameOf(realms.get(0).login)), credentials, file, proof, usher::progress);
      String kind =
          user.isPresent()
              ? drafting.unattended(user.get())
              : drafting.afterPerson(Logins.of(tokens));
      List<String> shared = realms.stream().map(it -> it.members.get(0).name()).toList();
      usher.print(
          report
              .with("realms", kind.equals("form") ? targets.keySet() : shared)
              .with("login", kind));
    } catch (UsherException e) {
      if (proof.markUnproven()) {
        usher.progress(
            "The draft does not work yet. Edit " + file + ", then run `usher check --fresh`.");
      }
      Path evidence = file.resolveSibling(EVIDENCE);
      if (lastSight.keepIn(evidence)) {
        usher.progress("The watched login's last page and its requests are in " + evidence + ".");
      }
      throw e;
    }
  }

  private AdapterText text(String defaultName) {
    return new AdapterText(name == null ? defaultName : name, network.forAdapter(), presses);
  }

  /** A site's own steps do no more than answer a challenge for HTTP Basic, if there is one. */
  private static boolean logsInByBasic(TokenManager tokens, Account site) {
    try {
      tokens.freshLogin(site);
      return true;
    } catch (UsherException e) {
      return switch (e.code()) {
        // A fault is left for the browser to find, since that may get through where Java does not.
        case HUMAN_REQUIRED, UNREACHABLE, UNEXPECTED_RESPONSE -> false;
        default -> throw e;
      };
    }
  }

  private Path target(Invocation usher) {
    Path file =
        Optional.ofNullable(out)
            .or(usher::namedAdapterFile)
            .orElse(Path.of(Invocation.ADAPTER_FILE));
    OutputFiles.prepare("--out", file);
    if (!force && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT,
          file + " already exists. Write elsewhere with --out FILE, or replace it with --force.");
    }
    return file;
  }

  private NamedSites sites(Map<String, HttpUrl> targets) {
    List<HttpUrl> named =
        Stream.concat(targets.values().stream(), otherSites.stream().map(WebAddress::parse))
            .toList();
    LoginForm form = LoginForm.automatic();
    for (String caption : presses) {
      form = form.press(caption);
    }
    return new NamedSites(named, network.network(), allowHttp, form).requireSafe();
  }

  private UserSpec user(Invocation usher) {
    String username =
        Optional.ofNullable(credentials.user)
            .or(() -> usher.isInteractive() ? usher.ask("User name:") : Optional.empty())
            .filter(it -> !it.isBlank())
            .orElseThrow(
                () ->
                    new UsherException(
                        ErrorCode.INVALID_ARGUMENT,
                        "Say whom to log in as, with --user NAME and --password SOURCE. Or log in"
                            + " yourself with --headed."));
    return credentials.atHand(username, credentials.password(username));
  }

  /** Stdin is read on another thread, because this one must keep passing the page's requests on. */
  private static Future<?> askPerson(Invocation usher) {
    FutureTask<?> answer =
        new FutureTask<>(
            () -> usher.ask("Log in, in the browser's window. Then press Enter here."));
    Threads.named("init").newThread(answer).start();
    return answer;
  }

  private static List<Realm> survey(
      Invocation usher, LoginWatcher watcher, Map<String, HttpUrl> targets, NamedSites sites) {
    List<Realm> realms = new ArrayList<>();
    try {
      targets.forEach(
          (env, url) -> {
            if (realms.stream().anyMatch(it -> new RealmTrial(it, watcher).admits(env, url))) {
              usher.progress(Urls.base(url) + " accepts a login that is already there.");
            } else {
              usher.progress("Watching a login at " + Urls.base(url) + ".");
              realms.add(new Realm(env, watcher.watch(url), sites::stranger));
            }
          });
    } catch (PlaywrightException e) {
      throw new UsherException(
          ErrorCode.UNEXPECTED_RESPONSE, "The login could not be followed: " + Pages.reason(e));
    }
    return realms;
  }

  private static String nameOf(Recording login) {
    String words = login.title().replaceFirst("(?i)^(log|sign) ?in( to|\\W+)", "");
    return Names.slug(words.replaceFirst("[:,|·–—].*| - .*", ""), "app");
  }
}
