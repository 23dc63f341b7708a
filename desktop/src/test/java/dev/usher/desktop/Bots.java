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
    eventually()
        .pollInterval(Duration.ofSeconds(2))
        .until(
            () -> {
              boolean open = activeWindow(desktop).contains("erminal");
              if (!open) {
                desktop.click(66, 778);
              }
              return open;
            });
    desktop.type("cat > " + typed + "\n");
    eventually().until(() -> Files.exists(typed));
    return typed;
  }

  String activeWindow(Desktop desktop) {
    return x(desktop.id(), "xdotool", "getactivewindow", "getwindowname");
  }

  Remote remote(String bot) throws IOException {
    return remote(bot, Map.of());
  }

  Remote remote(String bot, Map<String, String> environment) throws IOException {
    ProcessBuilder child = ChildJvm.of(Remote.class, home.toString(), bot);
    child.environment().putAll(environment);
    children.add(child.start());
    return new Remote(children.get(children.size() - 1));
  }

  @Override
  public void close() {
    children.forEach(Process::destroyForcibly);
    handles.forEach(Desktop::forceStop);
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
