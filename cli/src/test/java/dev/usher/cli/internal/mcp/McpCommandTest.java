package dev.usher.cli.internal.mcp;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.testing.LinkSocket;
import dev.usher.testing.TestSite;
import dev.usher.testing.UsherCli;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class McpCommandTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String ANN = "ann-0123456789abcdef";

  @TempDir Path folder;

  @Test
  void overHttpAHandoffHasThePasscodeAndLifetimeAndItsOutcomeIsPosted() throws Exception {
    CompletableFuture<JsonNode> outcome = new CompletableFuture<>();
    try (TestSite site = new TestSite().page("/", "<h1>Pay</h1>");
        UsherCli.Running server =
            UsherCli.in(folder)
                .env("USHER_MCP_TOKEN_ANN", ANN)
                .env("USHER_PASSCODE", "open sesame")
                .env("USHER_WEBHOOK_SECRET", "key")
                .env("HOOK", site.url("/outcomes"))
                .start("mcp", "--http=0", "--link-lifetime=5m", "--outcome-webhook=env:HOOK")) {
      site.on(
          "/outcomes",
          exchange -> {
            ObjectNode body = (ObjectNode) JSON.readTree(exchange.getRequestBody());
            outcome.complete(
                body.put("signed", exchange.getRequestHeaders().getFirst("webhook-signature")));
            TestSite.reply(exchange, 200, "text/plain", "");
          });
      URI url = URI.create(server.awaitOut("^URL=(.*)$"));
      String session =
          call(url, ANN, "session_open", Map.of("url", site.url())).get("session").asText();

      JsonNode handoff =
          call(url, ANN, "handoff_request", Map.of("session", session, "instructions", "Pay"));

      assertThat(server.awaitOut("^CALLERS=(.*)$")).isEqualTo("ann");
      assertThat(Instant.parse(handoff.get("expiresAt").asText()))
          .isBefore(Instant.now().plusSeconds(301));
      try (LinkSocket person = LinkSocket.open(handoff.get("url").asText())) {
        assertThat(person.await("Refused").toString()).containsIgnoringCase("passcode");
      }
      call(url, ANN, "handoff_cancel", Map.of("id", handoff.get("id").asText()));
      JsonNode posted = outcome.get(1, MINUTES);
      assertThat(posted.get("id")).isEqualTo(handoff.get("id"));
      assertThat(posted.get("status").asText()).isEqualTo("cancelled");
      assertThat(posted.get("signed").asText()).startsWith("v1,");
    }
  }

  @Test
  void withNoTokenItMakesOneAndUsesTheBrowserThatIsNamed() throws Exception {
    CompletableFuture<String> authorization = new CompletableFuture<>();
    try (TestSite endpoint = new TestSite();
        UsherCli.Running server =
            UsherCli.in(folder)
                .env("USHER_BROWSER_HEADER", "Authorization: Bearer farm-key")
                .start("mcp", "--http=0", "--browser-cdp", endpoint.url())) {
      endpoint.on(
          "/json/version/",
          exchange -> {
            authorization.complete(exchange.getRequestHeaders().getFirst("Authorization"));
            TestSite.reply(exchange, 503, "text/plain", "");
          });
      String token = Files.readString(Path.of(server.awaitOut("^TOKENFILE=(.*)$"))).strip();
      URI url = URI.create(server.awaitOut("^URL=(.*)$"));

      assertThat(call(url, token, "session_open", Map.of("url", endpoint.url())).asText())
          .startsWith("browser_unavailable: ")
          .doesNotContain("farm-key");
      assertThat(authorization).isCompletedWithValue("Bearer farm-key");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --notify-slack U1                        | needs the environment variable USHER_SLACK_TOKEN
          --notify-discord 1                       | needs the environment variable USHER_DISCORD_TOKEN
          --browser-cdp ws://127.0.0.1/?key=hunter | give --browser-cdp env:NAME
          --no-remember --remember-for 1d          | --no-remember cannot go with
          --browser-cloud --headed                 | Choose one place for browsers
          """)
  void aWrongSettingIsNamed(String options, String message) {
    UsherCli.Result result =
        UsherCli.in(folder)
            .env("USHER_SLACK_TOKEN", "")
            .env("USHER_DISCORD_TOKEN", "")
            .run(("mcp " + options).split(" "));

    assertThat(result.status()).isEqualTo(64);
    assertThat(result.err()).contains(message).doesNotContain("hunter");
  }

  /** The tool's JSON, or its error as text. */
  private static JsonNode call(URI url, String token, String tool, Map<String, String> arguments)
      throws Exception {
    String body =
        """
        {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "%s", "arguments": %s,
         "_meta": {"io.modelcontextprotocol/protocolVersion": "2026-07-28",
                   "io.modelcontextprotocol/clientCapabilities": {}}}}
        """;
    HttpRequest request =
        HttpRequest.newBuilder(url)
            .headers("Authorization", "Bearer " + token, "Content-Type", "application/json")
            .headers("MCP-Protocol-Version", "2026-07-28", "Mcp-Method", "tools/call")
            .header("Mcp-Name", tool)
            .POST(
                HttpRequest.BodyPublishers.ofString(
                    body.formatted(tool, JSON.writeValueAsString(arguments))))
            .build();
    String reply =
        HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString()).body();
    JsonNode result = JSON.readTree(reply.substring(reply.indexOf('{'))).get("result");
    JsonNode text = result.at("/content/0/text");
    return result.get("isError").asBoolean() ? text : JSON.readTree(text.asText());
  }
}
