package dev.usher.desktop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.desktop.internal.host.MarkedProcesses;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.store.Store;
import dev.usher.testing.ChildJvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.awaitility.core.ConditionFactory;

/** The desktops of one test class, and other processes that use them. */
final class Bots implements AutoCloseable {
  final Path home;
  final Store store;
  private final List<Desktop> handles = new ArrayList<>();
  private final List<Process> children = new ArrayList<>();

  Bots(Path home) {
    this.home = home;
    store = Store.inFolder(home);
  }

  static ConditionFactory eventually() {
    return await().atMost(Duration.ofMinutes(1)).pollInSameThread();
  }

  static void assertFails(ErrorCode code, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(UsherException.class, e -> assertThat(e.code()).isEqualTo(code));
  }

  Desktop.Builder builder(String bot) {
    return Desktop.builder(bot).store(store).folder(home.resolve("desktops"));
  }

  synchronized Desktop handle(String bot) {
    handles.add(builder(bot).build());
    return handles.get(handles.size() - 1);
  }

  JsonNode run(String bot) {
    try {
      return new ObjectMapper()
          .readTree(home.resolve("desktops/default/" + bot + "/run.json").toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path runFolder(String bot) {
    return Path.of(run(bot).path("folder").asText());
  }

  List<ProcessHandle> processes(String bot) {
    return MarkedProcesses.of(run(bot).path("id").asText());
  }

  /** Runs an X client of the test's own on the bot's display, and returns what it printed. */
  String x(String bot, String... command) {
    ProcessBuilder client = new ProcessBuilder(command).redirectErrorStream(true);
    client.environment().put("DISPLAY", run(bot).path("display").asText());
    client.environment().put("XAUTHORITY", runFolder(bot).resolve("Xauthority").toString());
    try {
      return new String(client.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Opens a terminal from the dock, and has it copy each line typed into it to a file. */
  Path openTerminal(Desktop desktop) {
    Path typed = home.resolve("typed-" + System.nanoTime());
    openFromDock(desktop, 66, "erminal", () -> runsTerminal(desktop.id()));
    desktop.type("cat > " + typed + "\n");
    eventually().until(() -> Files.exists(typed));
    return typed;
  }

  /** Opens the browser from the dock. */
  void openBrowser(Desktop desktop) {
    openFromDock(desktop, 22, "Chrom", () -> runsBrowser(desktop.id()));
  }

  /**
   * A new dock shows before its buttons work, so a click may need repeating. Once the program runs
   * it must not be: a second window would take the focus while the test types.
   */
  private void openFromDock(Desktop desktop, int x, String title, BooleanSupplier runs) {
    if (!runs.getAsBoolean()) {
      eventually()
          .pollInterval(Duration.ofSeconds(2))
          .until(
              () -> {
                boolean started = runs.getAsBoolean();
                if (!started) {
                  desktop.click(x, 778);
                }
                return started;
              });
    } else if (!activeWindow(desktop).contains(title)) {
      desktop.click(x, 778);
    }
    eventually().until(() -> activeWindow(desktop).contains(title));
  }

  private boolean runsTerminal(String bot) {
    return processes(bot).stream()
        .anyMatch(process -> process.info().command().orElse("").endsWith("terminal"));
  }

  /** By command line, as Chromium overwrites the environment that marks a desktop's processes. */
  private boolean runsBrowser(String bot) {
    String script = runFolder(bot).resolve("browser.sh").toString();
    String profile = "--user-data-dir=" + home.resolve("desktops/default/" + bot + "/profile");
    return ProcessHandle.allProcesses()
        .map(Bots::commandLine)
        .anyMatch(line -> line.contains(script) || line.contains(profile));
  }

  /** The JDK gives no arguments for a process that has joined them into one, as Chromium does. */
  private static String commandLine(ProcessHandle process) {
    try {
      return Files.readString(
          Path.of("/proc/" + process.pid(), "cmdline"), StandardCharsets.ISO_8859_1);
    } catch (IOException gone) {
      return "";
    }
  }

  String activeWindow(Desktop desktop) {
    return x(desktop.id(), "xdotool", "getactivewindow", "getwindowname");
  }

  Remote remote(String bot) throws IOException {
    return remote(bot, Map.of());
  }

  Remote remote(String bot, Map<String, String> environment) throws IOException {
    // So that closing waits for the end of a desktop that the child started.
    handle(bot);
    ProcessBuilder child = ChildJvm.of(Remote.class, home.toString(), bot);
    child.environment().putAll(environment);
    children.add(child.start());
    return new Remote(children.get(children.size() - 1));
  }

  @Override
  public void close() {
    // Desktops first: one whose parent is killed ends unawaited, and writes here meanwhile.
    handles.forEach(Desktop::forceStop);
    children.forEach(child -> child.destroyForcibly().onExit().join());
    store.close();
  }

  /** Another process with a handle on the same bot. It answers each line with one. */
  record Remote(Process process) {
    void send(String command) throws IOException {
      process.outputWriter().write(command + "\n");
      process.outputWriter().flush();
    }

    String answer() throws IOException {
      return process.inputReader().readLine();
    }

    String ask(String command) throws IOException {
      send(command);
      return answer();
    }

    public static void main(String[] arguments) throws IOException {
      Bots bots = new Bots(Path.of(arguments[0]));
      Desktop desktop = bots.handle(arguments[1]);
      SessionManager sessions = null;
      Session browser = null;
      BufferedReader in =
          new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        String[] words = line.split(" ", 2);
        try {
          if (words[0].equals("browser")) {
            sessions = sessions == null ? SessionManager.builder().build() : sessions;
            browser = desktop.browser(sessions);
          }
          System.out.println(act(bots, desktop, browser, words));
        } catch (UsherException e) {
          System.out.println(e.code());
        }
      }
    }

    private static Object act(Bots bots, Desktop desktop, Session browser, String[] words) {
      return switch (words[0]) {
        case "start" -> desktop.start().display().orElseThrow();
        case "screenshot" -> desktop.screenshot().length > 0 ? "taken" : "empty";
        case "browser" -> "open";
        case "visit" -> browser.page().navigate(words[1]).text().lines().findFirst().orElse("");
        case "title" -> browser.page().title();
        case "wait" -> browser.page().waitForSelector(words[1]);
        case "handoff" -> {
          Handoff handoff =
              HandoffClient.builder(Gateway.builder().start())
                  .store(bots.store)
                  .build()
                  .takeover(desktop, "From another process");
          yield handoff.id() + " " + handoff.link().orElseThrow().reveal();
        }
        default -> throw new IllegalArgumentException(words[0]);
      };
    }
  }
}
