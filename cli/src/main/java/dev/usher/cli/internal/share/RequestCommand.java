package dev.usher.cli.internal.share;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.FailureReport;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.OutputFiles;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.cli.internal.browser.SharedBrowser;
import dev.usher.internal.Home;
import dev.usher.net.Origin;
import dev.usher.share.LoginAsk;
import dev.usher.share.LoginRequest;
import dev.usher.share.SharedLogin;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code usher share request}. */
@Command(
    name = "request",
    description = "Ask the person for a login, and wait. Run it again to resume the same request.")
final class RequestCommand implements Subcommand {
  @Option(
      names = "--origins",
      required = true,
      split = ",",
      paramLabel = "ORIGIN",
      description = "The sites, such as https://app.example.com. A bare host means https.")
  List<String> origins = List.of();

  @Option(names = "--hint", paramLabel = "URL", description = "The page where they start.")
  @Nullable URI hint;

  @Option(names = "--label", paramLabel = "TEXT", description = "What the login is for.")
  String label = "";

  @Option(names = "--timeout", paramLabel = "TIME", description = "30m by default.")
  Duration timeout = Duration.ofMinutes(30);

  @Option(names = "--pairing", paramLabel = "LABEL", description = "Ask this browser.")
  @Nullable String pairing;

  @Option(names = "--out", paramLabel = "FILE", description = "Write the login here, unredacted.")
  @Nullable Path out;

  @Option(names = "--load", description = "Put the login into the Chrome of usher browser.")
  boolean load;

  @Option(names = "--proxy", description = "For a site that ties a login to an IP address.")
  boolean proxy;

  @Override
  public void run(Invocation usher) {
    OutputFiles.prepare("--out", out);
    LoginRequest request = ShareCommand.client(usher).request(ask());
    usher.progress(
        "%s request %s%s. Waiting for the person until %s."
            .formatted(
                request.isResumed() ? "Resumed" : "Sent",
                request.id(),
                request.isViaProxy() ? ", through the relay's proxy" : "",
                request.expiresAt()));
    // A new request ends by itself at the timeout; a resumed one keeps the time it was given.
    Duration wait = request.isResumed() ? timeout : timeout.plusMinutes(1);
    if (request.poll(wait, login -> usher.print(deliver(usher, request, login))).isEmpty()) {
      throw new UsherException(
          ErrorCode.TIMED_OUT, "The request is still open. Run the same command to wait again.");
    }
    usher.progress("Try the login, then run usher share report --ok or --failed.");
  }

  private LoginAsk ask() {
    List<Origin> sites =
        origins.stream()
            .map(String::strip)
            .filter(text -> !text.isEmpty())
            .map(text -> Origin.of(text.contains("://") ? text : "https://" + text))
            .toList();
    LoginAsk.Builder ask = LoginAsk.forOrigins(sites).label(label).timeout(timeout);
    if (hint != null) {
      ask.startAt(hint);
    }
    if (pairing != null) {
      ask.pairing(pairing);
    }
    return (proxy ? ask.viaProxy() : ask).build();
  }

  private Report deliver(Invocation usher, LoginRequest request, SharedLogin login) {
    login.leftOut().forEach(line -> usher.progress("Left out: " + line));
    Report report =
        new Report()
            .with("request", request.id())
            .with("origins", login.origins())
            .with("cookies", login.state().cookies().size())
            .with("userAgent", login.userAgent().orElse(null))
            .with("proxy", login.proxy().orElse(null));
    if (out != null || !load) {
      Path file = out != null ? out : usualFile(usher, login);
      login.write(file);
      report.with("out", file.toAbsolutePath());
    }
    try {
      return load ? report.and(new SharedBrowser(usher).load(login)) : report;
    } catch (IOException | InterruptedException e) {
      throw FailureReport.coded(e);
    }
  }

  /** One file for each tenant and set of sites, so that old logins do not pile up. */
  private static Path usualFile(Invocation usher, SharedLogin login) {
    String key = DigestUtils.sha256Hex(login.origins() + usher.tenant()).substring(0, 16);
    return Home.state().resolve("shared-logins").resolve(key + ".json");
  }
}
