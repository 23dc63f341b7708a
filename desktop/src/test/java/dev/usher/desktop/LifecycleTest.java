package dev.usher.desktop;

import static dev.usher.desktop.Bots.assertFails;
import static dev.usher.desktop.Bots.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.ErrorCode;
import dev.usher.desktop.DesktopStatus.State;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("services")
class LifecycleTest {
  private Bots bots;

  @BeforeEach
  void open(@TempDir Path home) {
    bots = new Bots(home);
  }

  @AfterEach
  void close() {
    bots.close();
  }

  @Test
  void racingStartsGiveEachBotOneDisplayOfItsOwn() {
    List<String> displays =
        Stream.of("ada", "ada", "bea")
            .map(bots::handle)
            .map(bot -> CompletableFuture.supplyAsync(bot::start, task -> new Thread(task).start()))
            .toList()
            .stream()
            .map(start -> start.join().display().orElseThrow())
            .toList();

    assertThat(displays.get(0)).isEqualTo(displays.get(1)).isNotEqualTo(displays.get(2));
    assertThat(named("ada", "vnc")).hasSize(1);

    Stream.of(bots.handle("ada"), bots.handle("ada")).parallel().forEach(Desktop::stop);

    assertThat(bots.processes("ada")).isEmpty();
    assertThat(bots.runFolder("ada")).doesNotExist();
    assertThat(bots.handle("ada").status().state()).isEqualTo(State.STOPPED);
    assertThat(bots.handle("bea").status().state()).isEqualTo(State.AGENT);
  }

  @Test
  void theDisplayIsPrivate(@TempDir Path elsewhere) throws IOException {
    bots.handle("ada").start();
    Path folder = bots.runFolder("ada");

    assertThat(mode(folder)).isEqualTo("rwx------");
    assertThat(mode(folder.resolve("vnc"))).isEqualTo("rw-------");
    assertThat(mode(folder.resolve("Xauthority"))).isEqualTo("rw-------");
    assertThat(bots.x("ada", "xdotool", "getdisplaygeometry")).isEqualTo("1280 800\n");
    assertThat(bots.x("ada", "env", "XAUTHORITY=/dev/null", "xdotool", "getdisplaygeometry"))
        .contains("open display");
    assertThat(tcpSockets(named("ada", "vnc").get(0))).isEmpty();
    assertThat(Files.readString(Path.of("/proc/" + named("ada", "xfwm4").get(0).pid(), "environ")))
        .contains("DBUS_SESSION_BUS_ADDRESS=unix:path=" + folder)
        .doesNotContain("USHER_HOME");
    try (Store other = Store.inFolder(elsewhere)) {
      assertFails(ErrorCode.INVALID_CONFIG, bots.builder("ada").store(other).build()::screenshot);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"vnc", "xfwm4", "session script", "supervisor"})
  void everythingIsReapedWhenAnyPartIsKilled(String victim) throws IOException {
    Bots.Remote supervisor = bots.remote("ada");
    assertThat(supervisor.ask("start")).startsWith(":");
    List<ProcessHandle> xServers = named("ada", "vnc");
    assertThat(xServers).hasSize(1);

    switch (victim) {
      case "supervisor" -> supervisor.process().toHandle().destroyForcibly();
      case "session script" ->
          ProcessHandle.of(bots.run("ada").path("leader").asLong()).get().destroyForcibly();
      default -> named("ada", victim).get(0).destroyForcibly();
    }

    eventually().until(() -> bots.processes("ada").isEmpty());
    eventually().until(() -> xServers.get(0).info().command().isEmpty());
    assertThat(bots.runFolder("ada")).doesNotExist();
    assertThat(bots.handle("ada").status().state()).isEqualTo(State.STOPPED);
  }

  @Test
  void onlyAutoStartStartsForAnActionAndHandlesFollowARestart() {
    Desktop plain = bots.handle("ada");
    assertFails(ErrorCode.DESKTOP_UNAVAILABLE, plain::screenshot);
    plain.start();
    plain.stop();

    try (Desktop eager = bots.builder("ada").autoStart(true).size(640, 480).build()) {
      eager.click(600, 100);

      plain.click(10, 20);
      assertThat(bots.x("ada", "xdotool", "getmouselocation")).startsWith("x:10 y:20");
      assertFails(ErrorCode.INVALID_ARGUMENT, () -> plain.click(640, 10));
    }
    assertThat(plain.status().isRunning()).isFalse();
  }

  @Test
  void theBrowserOpensAProfileThatAKilledContainerLeftLocked() throws IOException {
    Path profile = Files.createDirectories(bots.home.resolve("desktops/default/ada/profile"));
    Files.createSymbolicLink(profile.resolve("SingletonLock"), Path.of("another-host-1"));
    Desktop desktop = bots.handle("ada");
    desktop.start();

    try (SessionManager sessions = SessionManager.builder().build();
        Session browser = desktop.browser(sessions)) {
      assertThat(browser.page().url()).isEqualTo("about:blank");
    }
  }

  @Test
  void aUserWithNoHomeFolderGetsADesktop() throws IOException {
    String noHome = bots.home.resolve("nonexistent").toString();

    assertThat(bots.remote("ada", Map.of("HOME", noHome)).ask("start")).startsWith(":");
  }

  private List<ProcessHandle> named(String bot, String programEnding) {
    return bots.processes(bot).stream()
        .filter(process -> process.info().command().orElse("").endsWith(programEnding))
        .toList();
  }

  private static String mode(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }

  private static List<String> tcpSockets(ProcessHandle process) throws IOException {
    Path proc = Path.of("/proc/" + process.pid());
    String tables = Files.readString(proc.resolve("net/tcp"));
    if (Files.exists(proc.resolve("net/tcp6"))) {
      tables += Files.readString(proc.resolve("net/tcp6"));
    }
    List<String> inodes = new ArrayList<>();
    try (Stream<Path> descriptors = Files.list(proc.resolve("fd"))) {
      for (Path descriptor : descriptors.toList()) {
        String target = targetOf(descriptor);
        if (target.startsWith("socket:")) {
          inodes.add(" " + target.replaceAll("\\D", "") + " ");
        }
      }
    }
    assertThat(inodes).isNotEmpty();
    return inodes.stream().filter(tables::contains).toList();
  }

  /** Empty for the socket of an X client that has left since the descriptors were listed. */
  private static String targetOf(Path descriptor) throws IOException {
    try {
      return Files.readSymbolicLink(descriptor).toString();
    } catch (NoSuchFileException closed) {
      return "";
    }
  }
}
