package dev.usher.acceptance.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.usher.session.internal.driver.install.BrowserFinder;
import dev.usher.session.internal.driver.install.DriverFiles;
import dev.usher.store.Keyset;
import dev.usher.testing.ChildJvm;
import dev.usher.testing.LinkSocket;
import dev.usher.testing.PlaywrightServer;
import dev.usher.testing.Postgres;
import dev.usher.testing.TestPeople;
import dev.usher.testing.TestPerson;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * Three worker JVMs, two Playwright servers, PostgreSQL and nginx. Each test works on what the
 * faults of the one before have left.
 */
@Tag("services")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterTest {
  private static final List<Node> nodes = new ArrayList<>();
  private static final List<String> expectedOutcomes = new ArrayList<>();
  private static ClusterApp app;
  private static Nginx balancer;
  private static PlaywrightServer doomedServer;
  private static PlaywrightServer otherServer;
  private static Path outcomes;

  private record Node(Process process, int port) {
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

    String get(String path) throws Exception {
      HttpRequest request =
          HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path)).build();
      HttpResponse<String> response =
          HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
      return response.statusCode() + " " + response.body().strip();
    }

    /** Opens a link as if the balancer had picked this node. */
    LinkSocket enter(String link) {
      return new LinkSocket("http://127.0.0.1:" + port + "/takeover", balancer.url())
          .send(Map.of("type", "hello", "token", URI.create(link).getFragment()));
    }
  }

  private record Asked(String id, String link) {
    static Asked by(Node node, int session, String outcome) throws IOException {
      String[] words = node.ask("handoff " + session).split(" ");
      assertThat(words).hasSize(2);
      expectedOutcomes.add(words[0] + " " + outcome);
      return new Asked(words[0], words[1]);
    }
  }

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    app = new ClusterApp();
    balancer = new Nginx(folder);
    doomedServer = browserServer(folder);
    otherServer = browserServer(folder);
    outcomes = Files.createFile(folder.resolve("outcomes"));
    Map<String, String> environment =
        Map.of(
            "USHER_STORE", Postgres.shared().newUrl(),
            "USHER_KEYSET", Keyset.generate().export().reveal(),
            "APP_URL", app.url());
    List<Process> workers = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      ProcessBuilder worker =
          ChildJvm.of(
              Worker.class,
              Path.of(ClusterTest.class.getResource("usher.yaml").toURI()).toString(),
              outcomes.toString(),
              balancer.url(),
              doomedServer.url().toString(),
              otherServer.url().toString());
      worker.environment().putAll(environment);
      worker.environment().put("USHER_HOME", folder.resolve("home-" + i).toString());
      workers.add(worker.start());
    }
    for (Process worker : workers) {
      nodes.add(new Node(worker, Integer.parseInt(worker.inputReader().readLine())));
    }
    balancer.start(nodes.stream().map(Node::port).toList());
  }

  private static PlaywrightServer browserServer(Path folder) throws IOException {
    return new PlaywrightServer(
        DriverFiles::command,
        BrowserFinder.find(true).orElse(null),
        Files.createTempDirectory(folder, "server"));
  }

  @AfterAll
  static void stop() {
    nodes.forEach(node -> node.process().destroyForcibly());
    balancer.close();
    doomedServer.close();
    otherServer.close();
    app.close();
  }

  private static ConditionFactory eventually() {
    return await().atMost(Duration.ofMinutes(2)).pollInSameThread();
  }

  private static void awaitOutcomes() {
    eventually()
        .untilAsserted(
            () -> assertThat(Files.readAllLines(outcomes)).containsAll(expectedOutcomes));
  }

  @Test
  @Order(1)
  void sixtySessionsOnOneRotatingAccountCauseOneLogin() throws IOException {
    for (Node node : nodes) {
      node.send("open alice 20");
    }
    for (Node node : nodes) {
      assertThat(node.answer().split(" ")).hasSize(20).containsOnly("alice");
    }
    eventually().until(() -> app.rotations.get() >= 2);

    assertThat(app.logins).containsExactly("alice");
    assertThat(app.refusals).hasValue(0);
  }

  @Test
  @Order(2)
  void aLinkMadeOnOneWorkerIsCompletedThroughAnother() throws IOException {
    Asked first = Asked.by(nodes.get(0), 0, "done");
    try (LinkSocket person = nodes.get(1).enter(first.link()).takeOver()) {
      assertThat(nodes.get(2).ask("status " + first.id())).isEqualTo("human");
      person.fill("Note", "from-afar").handBack();
    }
    assertThat(nodes.get(0).ask("note 0")).isEqualTo("[from-afar]");
    try (LinkSocket late = nodes.get(1).enter(first.link())) {
      assertThat(late.await("Finished").path("outcome").asText()).isEqualTo("done");
    }

    Asked second = Asked.by(nodes.get(0), 1, "done");
    try (TestPeople people = new TestPeople(BrowserFinder.find(true).orElse(null));
        TestPerson person = people.atDesktop()) {
      person.open(second.link()).takeOver().handBack();
    }
    assertThat(balancer.getOverTls("/readyz")).isEqualTo("ok\n");
    awaitOutcomes();
  }

  @Test
  @Order(3)
  void aWorkerKilledMidLoginBlocksNoOneAndItsHandoffEndsHonestly() throws IOException {
    Node doomed = nodes.get(2);
    Asked asked = Asked.by(doomed, 0, "abandoned");
    try (LinkSocket person = nodes.get(0).enter(asked.link()).takeOver()) {
      doomed.send("token bob");
      app.bobIsStuck.join();
      nodes.get(0).send("open bob 1");

      doomed.process().destroyForcibly().onExit().join();

      assertThat(nodes.get(0).answer()).isEqualTo("bob");
      person.awaitClose();
    }
    assertThat(app.logins).filteredOn("bob"::equals).hasSize(2);
    assertThat(nodes.get(1).ask("everyone").split(" ")).hasSize(20).containsOnly("alice");
  }

  @Test
  @Order(4)
  void aBrowserServerThatDiesTakesOnlyItsOwnSessions() throws IOException {
    doomedServer.kill();

    eventually()
        .untilAsserted(
            () ->
                assertThat(nodes.get(1).ask("everyone").split(" "))
                    .containsOnly("alice", "browser_unavailable"));
    for (Node node : nodes.subList(0, 2)) {
      assertThat(node.ask("keep 0")).isEqualTo("0");
      assertThat(node.ask("open alice 2")).isEqualTo("alice alice");
    }
  }

  @Test
  @Order(5)
  void aDatabaseOutageReleasesNoFenceAndEndsWithoutARestart() throws Exception {
    Node owner = nodes.get(0);
    Asked asked = Asked.by(owner, 0, "done");
    try (LinkSocket person = nodes.get(1).enter(asked.link()).takeOver()) {
      Postgres database = Postgres.shared();
      database.stop();
      try {
        person.send(Map.of("type", "handBack")).await("Notice");

        assertThat(owner.ask("note 0")).isEqualTo("human_has_control");
        assertThat(owner.ask("note 1")).isEqualTo("[]");
        assertThat(owner.ask("handoff 1")).isEqualTo("store_unavailable");
        assertThat(owner.get("/readyz")).isEqualTo("503 store_unavailable");
        assertThat(owner.get("/healthz")).isEqualTo("200 ok");
      } finally {
        database.start();
      }
      eventually().until(() -> owner.get("/readyz").equals("200 ok"));
      person.handBack();
    }
    assertThat(owner.ask("note 0")).isEqualTo("[]");
    eventually().until(() -> nodes.get(1).ask("open carol 1").equals("carol"));
  }

  @Test
  @Order(6)
  void aDrainingWorkerFinishesItsHandoffsAndStartsNone() throws Exception {
    Node leaving = nodes.get(1);
    Asked asked = Asked.by(leaving, 0, "declined");

    assertThat(leaving.ask("drain 0")).isEqualTo("false");
    assertThat(leaving.get("/readyz")).isEqualTo("503 draining");
    assertThat(leaving.ask("handoff 1")).isEqualTo("conflict");
    leaving.send("drain 120");
    try (LinkSocket person = nodes.get(0).enter(asked.link()).takeOver()) {
      person.decline();
    }
    assertThat(leaving.answer()).isEqualTo("true");
  }

  @Test
  @Order(7)
  void everyOutcomeWasClaimedExactlyOnce() throws IOException {
    awaitOutcomes();

    assertThat(Files.readAllLines(outcomes))
        .hasSize(5)
        .containsExactlyInAnyOrderElementsOf(expectedOutcomes);
  }
}
