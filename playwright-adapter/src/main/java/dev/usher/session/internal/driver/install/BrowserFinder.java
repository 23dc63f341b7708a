package dev.usher.session.internal.driver.install;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds an installed Chrome or Chromium, else Playwright's download, else Edge, without starting
 * anything.
 */
public final class BrowserFinder {
  /** A third of the full browser's time and memory, but it has no window. */
  private static final List<String> SHELLS =
      List.of("chromium-headless-shell", "chrome-headless-shell");

  private static final List<String> BROWSERS =
      List.of("google-chrome-stable", "google-chrome", "chromium", "chromium-browser");
  private static final List<String> APPLICATIONS =
      List.of(
          "/opt/google/chrome/chrome",
          "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
          "/Applications/Chromium.app/Contents/MacOS/Chromium");
  private static final String EDGE_ON_MAC =
      "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge";

  private BrowserFinder() {}

  /**
   * The browser that a session would use; if there is none, Playwright looks for itself.
   *
   * @throws UsherException {@code browser_unavailable} if {@code USHER_BROWSER} names no program
   */
  public static Optional<Path> find(boolean headless) {
    return find(headless, System.getenv());
  }

  static Optional<Path> find(boolean headless, Map<String, String> environment) {
    String named = environment.getOrDefault("USHER_BROWSER", "");
    if (!named.isBlank()) {
      Optional<Path> found =
          firstProgram(Stream.concat(Stream.of(named), onPath(List.of(named), environment)));
      if (found.isEmpty()) {
        throw new UsherException(
            ErrorCode.BROWSER_UNAVAILABLE,
            "USHER_BROWSER is "
                + named
                + ", which is not a program. Set it to the path of Chrome or Chromium, or unset it.");
      }
      return found;
    }
    return firstProgram(
        Stream.of(
                onPath(headless ? SHELLS : List.of(), environment),
                onPath(BROWSERS, environment),
                APPLICATIONS.stream(),
                inWindowsPrograms("Google/Chrome/Application/chrome.exe", environment),
                BrowserDownloads.candidates(headless, environment),
                onPath(List.of("microsoft-edge"), environment),
                Stream.of(EDGE_ON_MAC),
                inWindowsPrograms("Microsoft/Edge/Application/msedge.exe", environment))
            .flatMap(Function.identity()));
  }

  private static Stream<String> inWindowsPrograms(String program, Map<String, String> environment) {
    return Stream.of("ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA")
        .map(name -> variable(name, environment))
        .filter(folder -> !folder.isEmpty())
        .map(folder -> new File(folder, program).getPath());
  }

  /** Windows ignores the case of a name, and calls the search path {@code Path}. */
  private static String variable(String name, Map<String, String> environment) {
    Map<String, String> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    anyCase.putAll(environment);
    return environment.getOrDefault(name, anyCase.getOrDefault(name, ""));
  }

  /** The command that downloads Playwright's Chromium, as a shell would take it. */
  public static String installCommand() {
    return installCommand("chromium");
  }

  /** The same for another of Playwright's downloads. */
  public static String installCommand(String download) {
    return DriverFiles.command("install", download).command().stream()
        .map(word -> word.contains(" ") ? '"' + word + '"' : word)
        .collect(Collectors.joining(" "));
  }

  private static Stream<String> onPath(List<String> names, Map<String, String> environment) {
    List<String> folders =
        Stream.of(variable("PATH", environment).split(File.pathSeparator, -1))
            .filter(folder -> new File(folder).isAbsolute())
            .toList();
    return names.stream()
        .flatMap(name -> Stream.of(name, name + ".exe"))
        .flatMap(name -> folders.stream().map(folder -> folder + File.separator + name));
  }

  private static Optional<Path> firstProgram(Stream<String> candidates) {
    return candidates
        .map(File::new)
        .filter(file -> file.isFile() && file.canExecute())
        .map(File::toPath)
        .findFirst();
  }
}
