package dev.usher.session.internal.driver.install;

import java.io.File;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Where Playwright keeps the Chromium that it has downloaded. */
final class BrowserDownloads {
  private static final List<String> SHELLS =
      List.of("chrome-headless-shell", "chrome-headless-shell.exe");
  private static final List<String> BROWSERS =
      List.of(
          "chrome",
          "chrome.exe",
          "Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing");

  private BrowserDownloads() {}

  /** The paths that a program could have, the best first. */
  static Stream<String> candidates(boolean headless, Map<String, String> environment) {
    return Stream.concat(
        headless ? programs("chromium_headless_shell", SHELLS, environment) : Stream.empty(),
        programs("chromium", BROWSERS, environment));
  }

  private static Stream<String> programs(
      String kind, List<String> names, Map<String, String> environment) {
    Comparator<File> byRevision =
        Comparator.comparingInt(
            build -> Integer.parseInt(build.getName().substring(kind.length() + 1)));
    return folders(environment)
        .flatMap(BrowserDownloads::children)
        .filter(build -> build.getName().matches(kind + "-\\d{1,9}"))
        .filter(build -> new File(build, "INSTALLATION_COMPLETE").exists())
        .sorted(byRevision.reversed())
        .flatMap(BrowserDownloads::children)
        .flatMap(platform -> names.stream().map(name -> new File(platform, name).getPath()));
  }

  private static Stream<File> folders(Map<String, String> environment) {
    String chosen = environment.getOrDefault("PLAYWRIGHT_BROWSERS_PATH", "");
    if (!chosen.isEmpty()) {
      return Stream.of(new File(chosen));
    }
    String home = environment.getOrDefault("HOME", "");
    return Stream.of(
            environment.getOrDefault("XDG_CACHE_HOME", home + "/.cache"),
            home + "/Library/Caches",
            environment.getOrDefault("LOCALAPPDATA", ""))
        .filter(cache -> new File(cache).isAbsolute())
        .map(cache -> new File(cache, "ms-playwright"));
  }

  private static Stream<File> children(File folder) {
    File[] all = folder.listFiles();
    return all == null ? Stream.empty() : Stream.of(all);
  }
}
