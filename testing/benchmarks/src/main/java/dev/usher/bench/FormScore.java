package dev.usher.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.microsoft.playwright.Page;
import dev.usher.UsherException;
import dev.usher.bench.subject.Plain;
import dev.usher.form.internal.FormCredentials;
import dev.usher.form.internal.FormLogin;
import dev.usher.form.internal.LoginBrowser;
import dev.usher.form.internal.SecretGuard;
import dev.usher.secret.Secret;
import dev.usher.session.internal.form.PlaywrightLoginBrowser;
import dev.usher.testing.TestSite;
import dev.usher.token.LoginForm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code scripts/score-forms}: runs the real login on each form, up to where it would send it. */
@Command(
    name = "scripts/score-forms",
    description = "Counts the forms in which name and password land in the labelled fields.")
final class FormScore implements Callable<Integer> {
  private static final String NAME = "alice@example.com";
  private static final String PASSWORD = "Pw-7";

  /** A field may cut a value short, so each field is judged by how it begins. */
  private static final String VALUES = "inputs => inputs.map(input => input.value.slice(0, 2))";

  @Parameters(
      paramLabel = "FILE",
      description =
          "Lines of JSON with name, html, user and password. The last two are positions among"
              + " the inputs, or null.")
  Path file = Path.of("");

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new FormScore()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    List<String> lines =
        Files.readAllLines(file, UTF_8).stream().filter(line -> !line.isBlank()).toList();
    int right = 0;
    try (Plain plain = new Plain();
        TestSite site = new TestSite()) {
      Page page = plain.newPage();
      page.route(url -> !url.startsWith(site.url("/")), route -> route.abort());
      for (String line : lines) {
        JsonNode form = new ObjectMapper().readTree(line);
        site.page("/", "<!doctype html>" + form.path("html").asText());
        String wanted = places(form.path("user")) + " " + places(form.path("password"));
        String got = fill(page, site.url("/"));
        if (got.equals(wanted)) {
          right++;
        } else {
          System.out.printf("%s: wanted %s, got %s%n", form.path("name").asText(), wanted, got);
        }
      }
    }
    System.out.printf(
        "%d of %d forms (%.1f%%)%n", right, lines.size(), 100.0 * right / lines.size());
    return 0;
  }

  private static List<Integer> places(JsonNode label) {
    return label.isInt() ? List.of(label.asInt()) : List.of();
  }

  private static String fill(Page page, String url) {
    try (PlaywrightLoginBrowser browser =
        new PlaywrightLoginBrowser(page.context(), page::navigate)) {
      new FormLogin(
              new UntilFilled(browser), LoginForm.automatic(), new Alice(), Duration.ofSeconds(20))
          .run(url);
      throw new IllegalStateException("A login ended that was never sent");
    } catch (Filled | UsherException ended) {
      List<?> values = (List<?>) Objects.requireNonNull(page.locator("input").evaluateAll(VALUES));
      return holding(values, NAME) + " " + holding(values, PASSWORD);
    }
  }

  private static List<Integer> holding(List<?> values, String text) {
    return IntStream.range(0, values.size())
        .filter(place -> text.substring(0, 2).equals(values.get(place)))
        .boxed()
        .toList();
  }

  private static final class Filled extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** Ends the login when it first waits, or is about to send, after having typed. */
  private static final class UntilFilled implements LoginBrowser {
    private final LoginBrowser browser;
    private int forms;

    UntilFilled(LoginBrowser browser) {
      this.browser = browser;
    }

    @Override
    public void visit(String url) {
      browser.visit(url);
    }

    @Override
    public List<List<Form>> tabs() {
      return browser.tabs();
    }

    @Override
    public void pause(Duration time) {
      if (forms > 0) {
        throw new Filled();
      }
      browser.pause(time);
    }

    /** It is called when the typing begins, and again just before the form is sent. */
    @Override
    public void expectAnswer(SecretGuard guard) {
      if (++forms > 1) {
        throw new Filled();
      }
    }
  }

  private static final class Alice implements FormCredentials {
    @Override
    public String username() {
      return NAME;
    }

    @Override
    public Secret credential(String name, String url) {
      return Secret.of(PASSWORD);
    }

    @Override
    public boolean hasTotp() {
      return false;
    }

    @Override
    public Optional<UsherException> objection(String url) {
      return Optional.empty();
    }
  }
}
