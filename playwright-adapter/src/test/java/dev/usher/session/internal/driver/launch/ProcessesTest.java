package dev.usher.session.internal.driver.launch;

import static dev.usher.session.internal.driver.router.DriverRig.assertFails;
import static dev.usher.session.internal.driver.router.DriverRig.eventually;
import static dev.usher.session.internal.driver.router.DriverRig.get;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonNull;
import com.microsoft.playwright.Page;
import dev.usher.ErrorCode;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.router.CallObserver;
import dev.usher.session.internal.driver.router.DriverRig;
import dev.usher.session.internal.driver.router.DriverRig.Agent;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.RemoteObject;
import dev.usher.session.internal.driver.router.SessionConnection;
import dev.usher.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Tag("router")
class ProcessesTest {
  @RegisterExtension static final DriverRig RIG = new DriverRig();

  @TempDir Path folder;

  /** Opens a page, says so, and waits to be killed. */
  public static void main(String[] arguments) throws IOException {
    Page page =
        new Driver()
            .host(BrowserSource.local(true, null))
            .connect(CallObserver.NONE)
            .browser()
            .newPage();
    page.context().tracing().start();
    page.setContent("<p>Traced</p>");
    System.out.println("ready");
    System.in.readAllBytes();
  }

  /** A killed orphan stays in the process table until something reaps it, with no command. */
  private static void awaitGone(List<ProcessHandle> processes) {
    assertThat(processes).hasSizeGreaterThan(2);
    eventually(
        () ->
            processes.stream()
                .noneMatch(process -> process.isAlive() && process.info().command().isPresent()));
  }

  private static ProcessHandle driverProcess() {
    return RIG.driver.start().process().handle();
  }

  private void assertSessionsFailAndTheNextOpens(Runnable kill) {
    Agent waiting = RIG.open("");
    Agent idle = RIG.open("");
    var click = RIG.inFlight(waiting, "click", () -> waiting.page().click("#never"));
    var script =
        idle.control()
            .evaluate(
                idle.remote().ref("mainFrame"),
                "() => new Promise(r => window.keep = r)",
                JsonNull.INSTANCE);
    List<ProcessHandle> browser = driverProcess().descendants().toList();

    kill.run();

    assertFails(ErrorCode.BROWSER_UNAVAILABLE, "open a new one", () -> get(click));
    assertThat(get(idle.link().ended()).code()).isEqualTo(ErrorCode.BROWSER_UNAVAILABLE);
    assertFails(ErrorCode.BROWSER_UNAVAILABLE, "exited", () -> idle.page().title());
    assertFails(ErrorCode.BROWSER_UNAVAILABLE, "exited", () -> get(script));
    assertThat(RIG.open("<title>Again</title>").page().title()).isEqualTo("Again");
    awaitGone(browser);
  }

  @Test
  void whenTheBrowserDiesItsSessionsFailAndTheNextOpens() {
    assertSessionsFailAndTheNextOpens(
        () -> driverProcess().descendants().forEach(ProcessHandle::destroyForcibly));
  }

  @Test
  void whenTheDriverDiesItsSessionsFailAndTheNextOpens() {
    assertSessionsFailAndTheNextOpens(() -> driverProcess().destroyForcibly());
  }

  /** The driver disposes of a dead browser in a later message than the one that reports it. */
  @Test
  void noSessionBeginsOnABrowserThatHasBeenReportedDead() {
    try (Driver driver = new Driver()) {
      BrowserHost host = driver.host(BrowserSource.local(true, null));
      SessionConnection first = host.connect(CallObserver.NONE);
      RemoteObject dead = first.browser;

      dead.router.receive(dead.wire, Json.object("guid", dead.guid(), "method", "close"), 0);

      assertThat(get(first.ended()).code()).isEqualTo(ErrorCode.BROWSER_UNAVAILABLE);
      SessionConnection next = host.connect(CallObserver.NONE);
      assertThat(next.browser).isNotSameAs(dead);
      assertThat(next.browser().newPage().title()).isEmpty();
    }
  }

  @Test
  void everyKindOfCallThatTheBrowsersDeathCutsShortSaysSo() {
    RIG.site()
        .on("/never", exchange -> Futures.settles(new CompletableFuture<>(), DriverRig.PATIENCE));
    Map<String, Consumer<Page>> kinds =
        Map.of(
            "goto", page -> page.navigate(RIG.site().url("/never")),
            "evaluateExpression", page -> page.evaluate("new Promise(r => window.keep = r)"),
            "waitForSelector", page -> page.locator("#never").waitFor(),
            "title", page -> page.waitForPopup(page::title),
            "content", page -> page.waitForRequest("**/never", page::content));
    List<Future<?>> calls = new ArrayList<>();
    kinds.forEach(
        (method, call) -> {
          Agent agent = RIG.open("");
          calls.add(RIG.inFlight(agent, method, () -> call.accept(agent.page())));
          calls.add(agent.remote().ref("mainFrame").call("click", Json.object("selector", "#no")));
        });

    driverProcess().descendants().forEach(ProcessHandle::destroyForcibly);

    calls.forEach(call -> assertFails(ErrorCode.BROWSER_UNAVAILABLE, "exited", () -> get(call)));
  }

  @Test
  void killedJvmLeavesNoProcessAndNoProfile() throws IOException {
    Process jvm = startJvm();
    List<ProcessHandle> started;
    try {
      started = jvm.descendants().toList();
      assertThat(folder).isDirectoryRecursivelyContaining("glob:**/playwright*");
    } finally {
      jvm.destroyForcibly();
    }

    awaitGone(started);
    try (Stream<Path> left = Files.walk(folder)) {
      assertThat(left).noneMatch(path -> path.getFileName().toString().startsWith("playwright"));
    }
  }

  @Test
  void theNextStartRemovesWhatAKilledProcessTreeLeftAndNothingThatIsInUse() throws IOException {
    Process living = startJvm();
    try {
      Set<Path> inUse = scratchFolders();
      Process killed = startJvm();
      Path left =
          scratchFolders().stream().filter(each -> !inUse.contains(each)).findAny().orElseThrow();
      List<ProcessHandle> tree = killed.descendants().toList();
      // Stopped first, or the JVM would clean up after its driver.
      new ProcessBuilder("sh", "-c", "kill -STOP " + killed.pid()).start().onExit().join();
      tree.forEach(ProcessHandle::destroyForcibly);
      killed.destroyForcibly().onExit().join();
      assertThat(left).isDirectoryRecursivelyContaining("glob:**.trace");

      Process next = startJvm();
      Set<Path> kept = scratchFolders();
      next.destroyForcibly();

      assertThat(kept).hasSize(2).containsAll(inUse).doesNotContain(left);
    } finally {
      living.destroyForcibly();
    }
    eventually(() -> scratchFolders().isEmpty());
  }

  private Process startJvm() throws IOException {
    ProcessBuilder command = ChildJvm.of(ProcessesTest.class);
    command.command().add(1, "-Djava.io.tmpdir=" + folder);
    Process jvm = command.start();
    assertThat(jvm.inputReader().readLine()).isEqualTo("ready");
    return jvm;
  }

  private Set<Path> scratchFolders() throws IOException {
    try (Stream<Path> all = Files.list(folder)) {
      return all.filter(each -> each.getFileName().toString().startsWith("usher-"))
          .collect(Collectors.toSet());
    }
  }

  @Test
  void closingEndsEverySessionAndProcess() {
    Driver driver = new Driver();
    BrowserHost host = driver.host(BrowserSource.local(true, null));
    Page page = host.connect(CallObserver.NONE).browser().newPage();
    ProcessHandle process = driver.start().process().handle();
    List<ProcessHandle> browser = process.descendants().toList();

    driver.close();

    assertThat(process.isAlive()).isFalse();
    awaitGone(browser);
    assertFails(ErrorCode.SESSION_CLOSED, "closed", page::title);
    assertFails(ErrorCode.SESSION_CLOSED, "closed", host::start);
  }
}
