package dev.usher.cli.internal.mcp;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.Secret;
import dev.usher.session.BrowserUseCloud;
import dev.usher.session.Browsers;
import dev.usher.session.SessionManager;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the sessions' browsers come from. */
final class BrowserSupplyOptions {
  private static final String HEADER = "USHER_BROWSER_HEADER";

  @Option(names = "--headed", description = "Show the browser.")
  boolean headed;

  @Option(names = "--browser-per-session", description = "Give each session its own process.")
  boolean perSession;

  @Option(
      names = "--browser-cdp",
      paramLabel = "URL",
      description = "Use a running Chromium. URL or env:NAME; " + HEADER + " adds a header.")
  List<String> cdp = new ArrayList<>();

  @Option(
      names = "--browser-server",
      paramLabel = "URL",
      description = "Use a Playwright server, likewise. With several, one takes another's place.")
  List<String> servers = new ArrayList<>();

  @Option(
      names = "--browser-cloud",
      description = "Use Browser Use Cloud, with the key in BROWSER_USE_API_KEY.")
  boolean cloud;

  @Option(
      names = "--cloud-lifetime",
      paramLabel = "TIME",
      description = "When the provider ends a browser. Default: 1h.")
  @Nullable Duration cloudLifetime;

  @Option(
      names = "--cloud-country",
      paramLabel = "CODE",
      description = "Where its proxy is, or none for no proxy.")
  @Nullable String cloudCountry;

  SessionManager.Builder applyTo(SessionManager.Builder sessions) {
    boolean remote = !cdp.isEmpty() || !servers.isEmpty();
    refuse(
        Stream.of(headed || perSession, remote, cloud).filter(chosen -> chosen).count() > 1,
        "Choose one place for browsers: this machine (--headed, --browser-per-session), endpoints"
            + " (--browser-cdp, --browser-server) or --browser-cloud.");
    refuse(
        !cloud && (cloudLifetime != null || cloudCountry != null),
        "--cloud-lifetime and --cloud-country need --browser-cloud.");
    if (remote) {
      return sessions.browsers(endpoints());
    }
    if (cloud) {
      return sessions.browsers(cloud());
    }
    return sessions
        .headed(headed)
        .browsers(perSession ? Browsers.processPerSession() : Browsers.local());
  }

  private Browsers endpoints() {
    return Browsers.anyOf(
        Stream.concat(
                cdp.stream().map(url -> Browsers.cdp(endpoint("--browser-cdp", url))),
                servers.stream()
                    .map(url -> Browsers.playwrightServer(endpoint("--browser-server", url))))
            .map(BrowserSupplyOptions::withHeader)
            .toList());
  }

  private static Secret endpoint(String option, String given) {
    refuse(
        given.contains("@") || given.contains("?"),
        "A URL with a user or a query may hold a secret. Put it in a variable, and give %s env:NAME."
            .formatted(option));
    return EnvSecrets.valueOf(option, given);
  }

  private static Browsers.Endpoint withHeader(Browsers.Endpoint endpoint) {
    Optional<Secret> header = EnvSecrets.optional(HEADER);
    if (header.isEmpty()) {
      return endpoint;
    }
    String[] parts = header.get().reveal().split(":", 2);
    refuse(parts.length < 2, HEADER + " must be a whole header, as in Authorization: Bearer KEY.");
    return endpoint.header(parts[0].strip(), Secret.of(parts[1].strip()));
  }

  private Browsers cloud() {
    BrowserUseCloud.Builder provider =
        BrowserUseCloud.builder(EnvSecrets.required("BROWSER_USE_API_KEY", "--browser-cloud"));
    Optional.ofNullable(cloudLifetime).ifPresent(provider::lifetime);
    if ("none".equalsIgnoreCase(cloudCountry)) {
      provider.noProxy();
    } else if (cloudCountry != null) {
      provider.proxyCountry(cloudCountry);
    }
    return provider.build();
  }

  private static void refuse(boolean wrong, String message) {
    if (wrong) {
      throw new UsherException(ErrorCode.INVALID_ARGUMENT, message);
    }
  }
}
