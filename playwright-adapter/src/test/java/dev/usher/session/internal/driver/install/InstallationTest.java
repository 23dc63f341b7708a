package dev.usher.session.internal.driver.install;

import static dev.usher.session.internal.driver.router.DriverRig.assertFails;
import static dev.usher.session.internal.driver.router.DriverRig.get;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.session.internal.driver.launch.Driver;
import dev.usher.session.internal.driver.launch.LocalLaunch;
import dev.usher.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InstallationTest {
  @TempDir Path folder;

  /** Prints where the driver is, or why no browser starts. */
  public static void main(String[] arguments) {
    if (arguments.length == 0) {
      System.out.println(DriverFiles.command().command().get(1));
      return;
    }
    try (Driver driver = new Driver()) {
      new LocalLaunch(true, Optional.empty(), true)
          .run(driver.start().playwright(), "launch", new JsonObject());
    } catch (UsherException e) {
      System.out.println(e.code() + ": " + e.getMessage());
    }
  }

  private Path program(String name) throws IOException {
    Path program = Files.createFile(folder.resolve(name));
    assertThat(program.toFile().setExecutable(true)).isTrue();
    return program;
  }

  @Test
  void headlessShellIsPreferredOnlyWhenHeadless() throws IOException {
    Map<String, String> environment = Map.of("PATH", folder.toString());
    Path full = program("chromium");
    assertThat(BrowserFinder.find(true, environment)).contains(full);

    Path shell = program("chromium-headless-shell");

    assertThat(BrowserFinder.find(true, environment)).contains(shell);
    assertThat(BrowserFinder.find(false, environment)).contains(full);
  }

  @Test
  void windowsNamesAndEdgeAreSearchedToo() throws IOException {
    Map<String, String> environment =
        Map.of("Path", folder.toString(), "PROGRAMFILES(X86)", folder.toString());
    Files.createDirectories(folder.resolve("Microsoft/Edge/Application"));
    Path edge = program("Microsoft/Edge/Application/msedge.exe");
    assertThat(BrowserFinder.find(true, environment)).contains(edge);
    Path chromium = program("chromium.exe");
    assertThat(BrowserFinder.find(true, environment)).contains(chromium);
  }

  private Path download(String build, String name, boolean complete) throws IOException {
    Files.createDirectories(folder.resolve(build + "/platform"));
    if (complete) {
      Files.createFile(folder.resolve(build + "/INSTALLATION_COMPLETE"));
    }
    return program(build + "/platform/" + name);
  }

  @Test
  void newestCompleteDownloadIsUsedOnlyWhenNothingIsInstalled() throws IOException {
    download("chromium-999", "chrome", true);
    download("chromium-1300", "chrome", false);
    Path full = download("chromium-1248", "chrome", true);
    Path shell = download("chromium_headless_shell-1248", "chrome-headless-shell", true);
    Map<String, String> environment =
        Map.of("PATH", folder.toString(), "PLAYWRIGHT_BROWSERS_PATH", folder.toString());

    assertThat(BrowserFinder.find(true, environment)).contains(shell);
    assertThat(BrowserFinder.find(false, environment)).contains(full);
    Path installed = program("chromium");
    assertThat(BrowserFinder.find(true, environment)).contains(installed);
  }

  @Test
  void namedBrowserWinsAndAWrongNameIsNotPassedOver() throws IOException {
    program("chromium-headless-shell");
    Path named = program("mine");
    Function<String, Optional<Path>> find =
        name -> BrowserFinder.find(true, Map.of("PATH", folder.toString(), "USHER_BROWSER", name));

    assertThat(find.apply(named.toString())).contains(named);
    assertThat(find.apply("mine")).contains(named);
    assertFails(
        ErrorCode.BROWSER_UNAVAILABLE, "USHER_BROWSER is absent", () -> find.apply("absent"));
  }

  @Test
  void withNoBrowserTheErrorGivesTheCommandToRun() throws IOException {
    ProcessBuilder command = ChildJvm.of(InstallationTest.class, "launch");
    command.environment().put("PLAYWRIGHT_BROWSERS_PATH", folder.toString());

    String output = new String(command.start().getInputStream().readAllBytes(), UTF_8);

    assertThat(output.strip())
        .startsWith("browser_unavailable: No Chrome or Chromium was found")
        .endsWith(BrowserFinder.installCommand());
  }

  @Test
  void processesThatRaceUnpackOneDriverWhichIsThenKeptAndRepaired() throws IOException {
    ProcessBuilder command = ChildJvm.of(InstallationTest.class);
    command.environment().put("USHER_CACHE", folder.toString());
    command.environment().remove("PLAYWRIGHT_DRIVER_DIR");
    Set<String> scripts = new HashSet<>();
    for (Process racer : List.of(command.start(), command.start())) {
      scripts.add(racer.inputReader().readLine());
      assertThat(get(racer.onExit()).exitValue()).isZero();
    }
    Path driver = DriverFiles.unpackInto(folder);
    Path script = driver.resolve("package/cli.js");
    assertThat(scripts).containsExactly(script.toString());

    Path marker = Files.createFile(driver.resolve("marker"));
    DriverFiles.unpackInto(folder);
    assertThat(marker).exists();

    Files.delete(script);
    DriverFiles.unpackInto(folder);
    assertThat(script).exists();

    Path inner = driver.resolve("package/lib/utilsBundle.js");
    long size = Files.size(inner);
    Files.writeString(inner, "cut short");
    Files.delete(driver.resolve("package/browsers.json"));
    DriverFiles.unpackInto(folder);
    assertThat(inner).hasSize(size);
    assertThat(driver.resolve("package/browsers.json")).exists();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.61.0", "1.55.0-beta", "1.6.2", "0.171.0"})
  void olderVersionsOfPlaywrightAreRefusedByName(String version) {
    assertFails(
        ErrorCode.INVALID_CONFIG,
        "1.62 or newer, but this is " + version,
        () -> PlaywrightInternals.check(version));
  }
}
