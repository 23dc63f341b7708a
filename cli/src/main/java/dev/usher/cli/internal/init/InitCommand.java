package dev.usher.cli.internal.init;

import com.microsoft.playwright.PlaywrightException;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.adapters.Adapters;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.OutputFiles;
import dev.usher.cli.internal.Pages;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.cli.internal.WebAddress;
import dev.usher.cli.internal.check.Trial;
import dev.usher.cli.internal.init.draft.AdapterText;
import dev.usher.cli.internal.init.draft.Draft;
import dev.usher.cli.internal.init.draft.Names;
import dev.usher.cli.internal.init.recording.Realm;
import dev.usher.cli.internal.init.recording.Recording;
import dev.usher.cli.internal.init.recording.Urls;
import dev.usher.cli.internal.init.watch.Destinations;
import dev.usher.cli.internal.init.watch.FormFiller;
import dev.usher.cli.internal.init.watch.LoginWatcher;
import dev.usher.cli.internal.init.watch.PersonAtWindow;
import dev.usher.cli.internal.init.watch.RealmTrial;
import dev.usher.cli.internal.init.watch.Visitor;
import dev.usher.internal.Resources;
import dev.usher.internal.Threads;
import dev.usher.secret.Secret;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.token.TokenManager;
import dev.usher.token.internal.Logins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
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

  @Option(names = "--allow-http", description = "Let the password travel unencrypted.")
  boolean allowHttp;

  @Option(names = "--timeout", paramLabel = "TIME", description = "For each wait. Default: 30s.")
  Duration timeout = Duration.ofSeconds(30);

  @Override
  public void run(Invocation usher) throws IOException {
    Path file = target(usher);
    Map<String, HttpUrl> targets = EnvArguments.parse(urls);
    Destinations destinations = destinations(targets);
    credentials.validate();

    TokenManager tokens = usher.own(usher.tokenManager().build());
    Visitor visitor =
        headed ? new PersonAtWindow(() -> askPerson(usher)) : filler(usher, tokens, destinations);
    SessionManager sessions = usher.own(usher.sessions().tokens(tokens).headed(headed).build());
    SessionOptions options = SessionOptions.builder().timeout(timeout).locale(Locale.US).build();
    List<Realm> realms = survey(usher, new LoginWatcher(sessions, options, visitor), targets);

    Realm first = realms.get(0);
    Optional<String> needsPerson = whyAPerson(first);
    AdapterText text = new AdapterText(name == null ? nameOf(first.login) : name, realms);
    write(
        file,
        needsPerson.isPresent()
            ? text.human(needsPerson.get())
            : text.scripted(Draft.of(first.login, first.probe()), credentials.forAdapter(file)));
    usher.progress("Wrote " + file + ". Checking it.");

    try {
      Proof proof =
          new Proof(Adapters.load(file), tokens, sessions, new Trial(usher::progress, timeout));
      for (Realm realm : realms) {
        if (needsPerson.isPresent()) {
          proof.withPersonsLogin(realm);
        } else {
          proof.withNewLogin(realm, credentials, headed);
        }
      }
    } catch (UsherException e) {
      usher.progress("The draft does not work yet. Edit " + file + ", then run `usher check`.");
      throw e;
    }
    usher.print(
        new Report()
            .with("adapter", file.toAbsolutePath())
            .with("envs", targets.keySet())
            .with("realms", realms.stream().map(it -> it.members.get(0).name()).toList())
            .with("login", needsPerson.isPresent() ? "human" : "scripted"));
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

  private Destinations destinations(Map<String, HttpUrl> targets) {
    List<HttpUrl> named =
        Stream.concat(targets.values().stream(), otherSites.stream().map(WebAddress::parse))
            .toList();
    Destinations destinations = new Destinations(named, allowHttp);
    named.forEach(url -> destinations.require(url.toString()));
    return destinations;
  }

  private Visitor filler(Invocation usher, TokenManager tokens, Destinations destinations) {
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
    Secret password = credentials.password(username);
    Optional<Secret> seed = credentials.seed(username);
    return new FormFiller(
        username,
        password,
        () -> seed.map(it -> Logins.of(tokens).totp(username, it)),
        destinations,
        timeout);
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
      Invocation usher, LoginWatcher watcher, Map<String, HttpUrl> targets) {
    List<Realm> realms = new ArrayList<>();
    try {
      targets.forEach(
          (env, url) -> {
            if (realms.stream().anyMatch(it -> new RealmTrial(it, watcher).admits(env, url))) {
              usher.progress(Urls.base(url) + " accepts a login that is already there.");
            } else {
              usher.progress("Watching a login at " + Urls.base(url) + ".");
              realms.add(new Realm(env, watcher.watch(url)));
            }
          });
    } catch (PlaywrightException e) {
      throw new UsherException(
          ErrorCode.UNEXPECTED_RESPONSE, "The login could not be followed: " + Pages.reason(e));
    }
    return realms;
  }

  /** Why the adapter must say {@code login: human}, if it must. Only a person's login can. */
  private Optional<String> whyAPerson(Realm realm) {
    Recording login = realm.login;
    Optional<String> obstacle = Draft.obstacle(login);
    if (!headed && obstacle.isPresent()) {
      throw new UsherException(
          ErrorCode.HUMAN_REQUIRED,
          "The login cannot be drafted: "
              + obstacle.get()
              + ". Use --headed for an adapter that asks a person, or write one in Java.");
    }
    if (!headed || obstacle.isPresent()) {
      return obstacle;
    }
    if (login.typed().code() != null && credentials.totp == null) {
      return Optional.of("the app asks for a one-time code, and init was given no --totp");
    }
    if (login.typed().username().isEmpty()) {
      return Optional.of("no user name was typed");
    }
    return Draft.of(login, realm.probe()).unexplained().isEmpty()
        ? Optional.empty()
        : Optional.of("the login sends a secret that Usher cannot make, such as a CAPTCHA's");
  }

  private static String nameOf(Recording login) {
    String words = login.title().replaceFirst("(?i)^(log|sign) ?in( to|\\W+)", "");
    return Names.slug(words.replaceFirst("[:,|·–—].*| - .*", ""), "app");
  }

  private void write(Path file, String text) throws IOException {
    if (force) {
      Files.writeString(file, text);
    } else {
      Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
    }
    Path schema = file.resolveSibling(AdapterText.SCHEMA);
    if (!Files.exists(schema, LinkOption.NOFOLLOW_LINKS)) {
      Files.write(schema, Resources.bytes(Adapters.class, AdapterText.SCHEMA));
    }
  }
}
