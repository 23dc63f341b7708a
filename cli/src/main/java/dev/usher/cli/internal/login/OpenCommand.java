package dev.usher.cli.internal.login;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.TimeoutError;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.OutputFiles;
import dev.usher.cli.internal.Pages;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.cli.internal.UserOption;
import dev.usher.cli.internal.WebAddress;
import dev.usher.session.Capture;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.session.internal.SessionAccess;
import dev.usher.session.internal.SessionInternals;
import dev.usher.session.internal.login.People;
import dev.usher.state.Omission;
import dev.usher.state.StateFile;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import dev.usher.token.internal.Logins;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code usher open}. */
@Command(name = "open", description = "Open a logged-in session of an env, or of any URL.")
public final class OpenCommand implements Subcommand {
  @Parameters(
      index = "0",
      paramLabel = "ENV|URL",
      description = "A URL needs no adapter: with --user, Usher fills in its login form.")
  String target = "";

  @Parameters(index = "1", arity = "0..1", paramLabel = "PATH", description = "A page of the env.")
  String path = "";

  @Mixin final UserOption user = new UserOption();

  @Mixin final SiteOptions site = new SiteOptions();

  @Option(names = "--state", paramLabel = "FILE", description = "Import cookies and storage first.")
  @Nullable Path state;

  @Option(
      names = "--export",
      paramLabel = "FILE",
      description = "Save the state of every visited origin, unredacted, at the end.")
  @Nullable Path export;

  @Option(
      names = "--text",
      paramLabel = "SELECTOR",
      description = "Wait for an element and print its text.")
  @Nullable String text;

  @Option(names = "--screenshot", paramLabel = "FILE", description = "Save a picture of the page.")
  @Nullable Path screenshot;

  @Option(names = "--trace", paramLabel = "FILE", description = "Save a redacted trace (a zip).")
  @Nullable Path trace;

  @Option(names = "--headed", description = "Show the browser, and stay until it is closed.")
  boolean headed;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "How long each wait in the page lasts. Default: 30s.")
  Duration timeout = Duration.ofSeconds(30);

  @Option(
      names = "--no-wait",
      description = "Skip the logged-in check, for a page that shows neither of its markers.")
  boolean noWait;

  @Option(names = "--fresh", description = "Log in now, despite the cache and any cool-down.")
  boolean fresh;

  @Override
  public void run(Invocation usher) throws IOException {
    OutputFiles.prepare("--export", export);
    OutputFiles.prepare("--screenshot", screenshot);
    OutputFiles.prepare("--trace", trace);
    Session session = usher.own(open(usher, options(usher)));

    String found = text == null ? null : textOf(session.page(), text);
    if (screenshot != null) {
      Pages.screenshot(session.page(), screenshot);
    }
    SessionInternals access = SessionAccess.of(session);
    Report report =
        new Report()
            .with("session", session.id())
            .with("url", access.redactor().text(session.page().url()));
    access.login().map(TokenCommand::describe).ifPresent(report::and);
    report.with("text", found);

    if (headed) {
      usher.print(report);
      usher.progress("Close the browser's window when you have finished.");
      awaitLastTab(session.context());
    }
    save(usher, session);
    if (!headed) {
      usher.print(report);
    }
  }

  private SessionOptions options(Invocation usher) {
    SessionOptions.Builder options =
        SessionOptions.builder().timeout(timeout).waitForLogin(!noWait);
    if (state != null) {
      StateFile imported = StateFile.read(state);
      list(usher, "import", imported.leftOut());
      options.state(imported.state());
    }
    if (trace != null) {
      options.trace(trace);
    }
    return options.build();
  }

  private Session open(Invocation usher, SessionOptions options) {
    SessionManager.Builder sessions = usher.sessions().headed(headed);
    if (!target.contains("://")) {
      require(
          !site.isGiven(),
          "An env takes its credentials and its form from the adapter. Name a URL in its place, or leave out the options that are for one.");
      Account account = user.in(usher.adapter().env(target));
      return open(usher, sessions, usher.tokens(), account, options);
    }
    require(path.isEmpty(), "A URL takes no PATH. Put the path in the URL, or name an env.");
    URI url = WebAddress.parse(target).uri();
    if (user.name().isEmpty()) {
      require(!site.isGiven(), "To log in at a URL, say as whom: add --user NAME.");
      return usher.own(sessions.build()).open(url, options);
    }
    Account account = site.account(target, user.name().get());
    // An adapter file that happens to lie nearby has no part in this.
    TokenManager tokens = usher.own(usher.tokenManager().build());
    return open(usher, sessions, tokens, account, options);
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new UsherException(ErrorCode.INVALID_ARGUMENT, otherwise);
    }
  }

  private Session open(
      Invocation usher,
      SessionManager.Builder builder,
      TokenManager tokens,
      Account account,
      SessionOptions options) {
    SessionManager sessions = usher.own(builder.tokens(tokens).build());
    if (fresh) {
      Logins.of(tokens).startOver(account);
    }
    Runnable prompt =
        () -> usher.progress(account + " needs a person. Log in, in the browser's window.");
    People people = headed ? People.NOBODY.atWindow(prompt) : People.NOBODY;
    return SessionAccess.get().open(sessions, account, path, options, people);
  }

  private static String textOf(Page page, String selector) {
    try {
      return Pages.visible(page, selector).innerText().strip();
    } catch (TimeoutError e) {
      throw new UsherException(
          ErrorCode.TIMED_OUT,
          "Nothing that matches %s showed on the page. Check the selector, or raise --timeout."
              .formatted(selector));
    } catch (PlaywrightException e) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT, "--text cannot read " + selector + ": " + Pages.reason(e));
    }
  }

  private static void awaitLastTab(BrowserContext context) {
    context.waitForCondition(
        () -> context.pages().isEmpty(),
        new BrowserContext.WaitForConditionOptions().setTimeout(0));
  }

  /** Closing would save the trace too, but could not then fail the command. */
  private void save(Invocation usher, Session session) {
    if (trace != null) {
      session.stopTracing(trace);
    }
    if (export != null) {
      Capture capture = session.capture();
      list(usher, "export", capture.leftOut());
      list(usher, "export", StateFile.write(capture.state(), export));
    }
  }

  private static void list(Invocation usher, String what, List<Omission> leftOut) {
    leftOut.forEach(item -> usher.progress("Left out of the " + what + ": " + item));
  }
}
