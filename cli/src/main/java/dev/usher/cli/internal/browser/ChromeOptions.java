package dev.usher.cli.internal.browser;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How the shared Chrome is started. They have no effect on one that already runs. */
final class ChromeOptions {
  @Option(names = "--port", paramLabel = "N", description = "The CDP port; a free one by default.")
  int port;

  @Option(names = "--headed", description = "Show its window.")
  boolean headed;

  @Option(names = "--user-agent", paramLabel = "TEXT", description = "The user agent of every tab.")
  @Nullable String userAgent;

  @Option(names = "--languages", paramLabel = "LIST", description = "Such as de-DE,de,en.")
  @Nullable String languages;

  /** These options again, for the supervisor's command line. */
  List<String> arguments() {
    List<String> arguments = new ArrayList<>(List.of("--port=" + port));
    if (headed) {
      arguments.add("--headed");
    }
    if (userAgent != null) {
      arguments.add("--user-agent=" + userAgent);
    }
    if (languages != null) {
      arguments.add("--languages=" + languages);
    }
    return arguments;
  }

  List<String> switches() {
    List<String> switches = new ArrayList<>(List.of("--remote-debugging-port=" + port));
    if (!headed) {
      switches.add("--headless");
    }
    if (userAgent != null) {
      switches.add("--user-agent=" + userAgent);
    }
    if (languages != null) {
      switches.add("--accept-lang=" + languages);
    }
    return switches;
  }
}
