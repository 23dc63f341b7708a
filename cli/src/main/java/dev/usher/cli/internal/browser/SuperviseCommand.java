package dev.usher.cli.internal.browser;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Subcommand;
import dev.usher.cli.internal.supervisor.Supervision;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The detached process behind {@code usher browser start}. It lasts as long as its Chrome. */
@Command(name = "supervise", hidden = true)
final class SuperviseCommand implements Subcommand {
  private static final List<String> SWITCHES =
      List.of(
          "--no-first-run",
          "--no-default-browser-check",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync",
          // No keyring prompt, which no one would be there to answer.
          "--password-store=basic",
          "--use-mock-keychain",
          // Keeps cookies that have no expiry, even where Chrome resets the same preference.
          "--restore-last-session",
          "--hide-crash-restore-bubble");

  @Mixin final ChromeOptions options = new ChromeOptions();

  @Option(names = "--executable", required = true)
  String executable = "";

  @Override
  public void run(Invocation usher) throws IOException, InterruptedException {
    SharedBrowser browser = new SharedBrowser(usher);
    Optional<Supervision> claimed = Supervision.claim(browser.folder());
    if (claimed.isEmpty()) {
      return;
    }
    Supervision supervision = usher.own(claimed.get());
    requireFreePort();
    Path log = browser.folder().resolve("chrome.log");
    // Chromium refuses to start as root with its sandbox, and some containers cannot make one.
    boolean sandbox = !"root".equals(System.getProperty("user.name"));
    while (true) {
      Profile.prepare(browser.profile());
      Chrome chrome = usher.own(new Chrome(command(browser.profile(), sandbox), log, supervision));
      Optional<URI> endpoint = chrome.awaitEndpoint();
      if (endpoint.isPresent()) {
        supervision.ready(
            Map.of(
                SharedBrowser.WEB_SOCKET, endpoint.get().toString(),
                SharedBrowser.SANDBOX, Boolean.toString(sandbox),
                SharedBrowser.USER_AGENT, Objects.requireNonNullElse(options.userAgent, "")));
        chrome.awaitExit();
        return;
      }
      if (!sandbox || !chrome.output().contains("sandbox")) {
        String hint = options.headed ? " A headed Chrome needs a display." : "";
        throw new UsherException(
            ErrorCode.BROWSER_UNAVAILABLE, executable + " did not start. See " + log + "." + hint);
      }
      sandbox = false;
    }
  }

  private List<String> command(Path profile, boolean sandbox) {
    List<String> command = new ArrayList<>(List.of(executable, "--user-data-dir=" + profile));
    command.addAll(SWITCHES);
    command.addAll(options.switches());
    if (!sandbox) {
      command.add("--no-sandbox");
    }
    // The new-tab page may come from a search engine, and a driver that attaches waits for it.
    command.add("about:blank");
    return command;
  }

  /** Chrome would fall back to IPv6, and leave the IPv4 port to whoever has it. */
  private void requireFreePort() {
    try {
      new ServerSocket(options.port, 1, InetAddress.getLoopbackAddress()).close();
    } catch (IOException | IllegalArgumentException e) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "Port " + options.port + " cannot be used. Choose another, or leave --port out.");
    }
  }
}
