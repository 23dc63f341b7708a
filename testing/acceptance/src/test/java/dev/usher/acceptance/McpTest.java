package dev.usher.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.testing.Checkout;
import dev.usher.testing.LinkSocket;
import dev.usher.testing.RealApp;
import dev.usher.testing.TestSite;
import dev.usher.testing.UsherCli;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The official TypeScript client drives {@code usher mcp}. */
@Tag("services")
class McpTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String LOADING = "#red-ui-loading-progress";

  @TempDir Path folder;

  @Test
  void agentWorksInNodeRedWaitsForAPersonAndNeverSeesASecret() throws Exception {
    RealApp nodeRed = RealApp.shared(RealApp.Kind.NODE_RED);
    UsherCli usher =
        UsherCli.in(folder).env("APP_URL", nodeRed.url()).env("APP_PASSWORD", RealApp.PASSWORD);
    String adapter = nodeRed.adapterFile().toString();

    try (Client client = new Client(usher.command("mcp", "--adapter", adapter, "--port", "0"))) {
      assertThat(client.next().get("tools").toString())
          .contains("handoff_request", "login_request")
          .doesNotContain("browser_evaluate", "handoff_complete");
      String session =
          client
              .json("session_open", Map.of("env", "local", "user", "alice"))
              .get("session")
              .asText();
      Map<String, Object> inSession = Map.of("session", session);
      // The editor shows as logged in while it still loads, under a cover that takes clicks.
      client.json(
          "browser_wait",
          Map.of("session", session, "selector", LOADING, "gone", true, "waitSeconds", 50));
      assertThat(client.call("browser_snapshot", inSession))
          .contains("inject")
          .doesNotContain("Keyboard shortcuts");
      client.json(
          "browser_click",
          Map.of("session", session, "selector", "#red-ui-header-button-sidemenu"));

      JsonNode handoff =
          client.json(
              "handoff_request", Map.of("session", session, "instructions", "Check the menu."));
      try (LinkSocket person = LinkSocket.open(handoff.get("url").asText()).takeOver()) {
        assertThat(client.call("browser_snapshot", inSession)).startsWith("human_has_control: ");
        assertThat(client.call("session_close", inSession)).startsWith("human_has_control: ");
        person.handBack();
      }
      assertThat(
              client.call(
                  "handoff_status", Map.of("id", handoff.get("id").asText(), "waitSeconds", 50)))
          .contains("\"status\":\"done\"");

      String ref =
          Pattern.compile("link \"Import.*?\\[ref=(\\w+)")
              .matcher(client.call("browser_snapshot", inSession))
              .results()
              .findFirst()
              .orElseThrow()
              .group(1);
      client.json("browser_click", Map.of("session", session, "ref", ref));
      client.json(
          "browser_wait", Map.of("session", session, "text", "Import nodes", "waitSeconds", 50));
      client.call("browser_console", inSession);
      client.call("browser_network", Map.of("session", session, "limit", 500));

      String token =
          usher.run("token", "local", "--adapter", adapter, "--print").ok().out().strip();
      assertThat(token).hasSizeGreaterThan(20);
      assertThat(client.finish()).doesNotContain(RealApp.PASSWORD, token);
    }
  }

  @Test
  void withNoAdapterItOpensUrlsAndSendsTheLinkToTheWebhookOnly() throws Exception {
    CompletableFuture<JsonNode> posted = new CompletableFuture<>();
    try (TestSite site = new TestSite().page("/", "<h1>Pay</h1>");
        Client client =
            new Client(
                UsherCli.in(folder)
                    .command(
                        "mcp",
                        "--notify-webhook",
                        site.url("/hook"),
                        "--allow-origin",
                        site.url()))) {
      site.on(
          "/hook",
          exchange -> {
            posted.complete(JSON.readTree(exchange.getRequestBody()));
            TestSite.reply(exchange, 200, "text/plain", "");
          });
      client.next();

      assertThat(client.call("session_open", Map.of("url", "http://localhost:" + site.port())))
          .startsWith("not_allowed: ");
      String session =
          client.json("session_open", Map.of("url", site.url())).get("session").asText();
      JsonNode handoff =
          client.json("handoff_request", Map.of("session", session, "instructions", "Pay"));

      assertThat(posted.get(1, MINUTES).get("id")).isEqualTo(handoff.get("id"));
      assertThat(client.finish()).doesNotContain(posted.get().get("url").asText());
    }
  }

  @Test
  void oneTakeoverOnGiteaWithNoAdapterServesTwentySessionsAndARestart() throws Exception {
    RealApp gitea = RealApp.shared(RealApp.Kind.GITEA);
    UsherCli usher = UsherCli.in(folder);
    String settings = gitea.url() + "/user/settings";
    Map<String, Object> open = Map.of("url", settings, "changes", false);
    String id;
    try (Client client = new Client(usher.command("mcp"))) {
      client.next();
      JsonNode first = client.json("session_open", open);
      assertThat(first.get("url").asText()).contains("/user/login");
      JsonNode handoff =
          client.json(
              "handoff_request",
              Map.of("session", first.get("session"), "instructions", "Log in", "remember", true));
      id = handoff.get("id").asText();
      try (LinkSocket person = LinkSocket.open(handoff.get("url").asText()).takeOver()) {
        person.fill("Username", "alice").fill("Password", RealApp.PASSWORD).pressEnter();
        person.await("Form", form -> form.toString().contains("Full Name"));
        person.handBackWithLogin();
      }
      assertThat(client.call("handoff_status", Map.of("id", id, "waitSeconds", 50)))
          .contains("\"remembered\":true");

      for (int i = 0; i < 20; i++) {
        JsonNode opened = client.json("session_open", open);
        assertThat(opened.get("url").asText()).isEqualTo(settings);
        client.json("session_close", Map.of("session", opened.get("session")));
      }
      assertThat(client.finish()).doesNotContain(RealApp.PASSWORD);
    }

    try (Client client = new Client(usher.command("mcp"))) {
      client.next();
      assertThat(client.call("session_open", Map.of("url", settings))).contains("alice");
      assertThat(client.call("handoff_status", Map.of("id", id))).contains("\"status\":\"done\"");

      assertThat(usher.run("logins").fields())
          .containsEntry("SITE", gitea.url())
          .containsEntry("CALLER", "mcp");
      assertThat(usher.run("logout", gitea.url()).fields()).containsEntry("LOGINS", "1");
      assertThat(client.json("session_open", open).get("url").asText()).contains("/user/login");
    }
  }

  /** The example client, with all that it and the server have printed. */
  private final class Client implements AutoCloseable {
    private final StringBuilder transcript = new StringBuilder();
    private final Path errors = folder.resolve("stderr");
    private final Process process;
    private final BufferedReader results;
    private final PrintWriter calls;

    Client(ProcessBuilder server) throws IOException {
      server
          .command()
          .addAll(0, List.of("node", Checkout.path("examples/mcp-client/client.js").toString()));
      process = server.redirectError(errors.toFile()).start();
      results = process.inputReader(UTF_8);
      calls = new PrintWriter(process.outputWriter(UTF_8), true);
    }

    JsonNode next() throws IOException {
      String line = results.readLine();
      assertThat(line).as(Files.readString(errors)).isNotNull();
      transcript.append(line);
      return JSON.readTree(line);
    }

    String call(String tool, Map<String, Object> arguments) throws IOException {
      calls.println(tool + " " + JSON.writeValueAsString(arguments));
      return next().at("/content/0/text").asText();
    }

    JsonNode json(String tool, Map<String, Object> arguments) throws IOException {
      String text = call(tool, arguments);
      assertThat(text).startsWith("{");
      return JSON.readTree(text);
    }

    /** Ends the input. The client fails if the server printed anything but protocol. */
    String finish() throws Exception {
      List<ProcessHandle> started = process.descendants().toList();
      calls.close();
      assertThat(process.waitFor()).as(Files.readString(errors)).isZero();
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> started.stream().noneMatch(ProcessHandle::isAlive));
      return transcript + Files.readString(errors);
    }

    @Override
    public void close() {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
    }
  }
}
