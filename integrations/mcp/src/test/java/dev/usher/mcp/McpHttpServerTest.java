package dev.usher.mcp;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.HandoffClient;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.JsonStrings;
import dev.usher.session.SessionManager;
import dev.usher.store.Store;
import dev.usher.testing.LinkSocket;
import dev.usher.testing.TestSite;
import dev.usher.tools.Tool;
import dev.usher.tools.ToolResult;
import dev.usher.tools.UsherTools;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.client.McpClient;
import io.modelcontextprotocol.modern.client.McpSyncClient;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.ClientCapabilities;
import io.modelcontextprotocol.spec.McpSchema.ElicitResult;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Mono;

/** The SDK's clients of both eras, and bare requests for what they would not send. */
class McpHttpServerTest {
  private static final String ANN = "ann-0123456789abcdef";
  private static final String BEN = "ben-0123456789abcdef";
  private static final String INITIALIZE =
      "{'jsonrpc':'2.0','id':0,'method':'initialize','params':{'protocolVersion':'2025-11-25'}}";
  private static final String BLOCK =
      "{'jsonrpc':'2.0','id':7,'method':'tools/call','params':{'name':'block'%s}}";
  private static final String NEWEST =
      ",'_meta':{'io.modelcontextprotocol/protocolVersion':'2026-07-28',"
          + "'io.modelcontextprotocol/clientCapabilities':{}}";
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final Semaphore proceed = new Semaphore(0);
  private static final Semaphore started = new Semaphore(0);
  private static final Semaphore interrupted = new Semaphore(0);
  private static final TestSite site = new TestSite().page("/", "<h1>Pay</h1>");

  private static Store store;
  private static Gateway gateway;
  private static HandoffClient people;
  private static SessionManager sessions;
  private static UsherTools tools;
  private static McpHttpServer server;

  @BeforeAll
  static void start(@TempDir Path folder) {
    store = Store.inFolder(folder);
    gateway = Gateway.builder().start();
    people = HandoffClient.builder(gateway).store(store).build();
    sessions = SessionManager.builder().build();
    Tool block =
        Tool.builder("block", "Returns its caller, once it may.")
            .build(
                call -> {
                  started.release();
                  try {
                    proceed.acquire();
                  } catch (InterruptedException e) {
                    interrupted.release();
                  }
                  return ToolResult.text(call.caller());
                });
    tools = UsherTools.builder(sessions).handoffs(people).tool(block).build();
    server =
        McpHttpServer.builder(tools)
            .caller("ann", Secret.of(ANN))
            .caller("ben", Secret.of(BEN))
            .allowOrigin(Origin.of("https://chat.example"))
            .start();
  }

  @AfterAll
  static void stop() {
    server.close();
    assertThat(sessions.sessions()).isEmpty();
    sessions.close();
    people.close();
    gateway.close();
    site.close();
    store.close();
  }

  @Test
  void eachTokenIsACallerThatSeesOnlyItsOwnSessionsInEitherEra() {
    String session =
        call(newest(ANN).build(), "session_open", "url", site.url()).get("session").asText();

    assertThat(server.url().getHost()).isEqualTo("127.0.0.1");
    assertThat(call(newest(BEN).build(), "session_list").toString()).doesNotContain(session);
    try (var earlier = earlier(ANN).build()) {
      assertThat(earlier.initialize().protocolVersion()).isEqualTo("2025-11-25");
      assertThat(earlier.listTools().tools()).hasSameSizeAs(tools.list());
      assertThat(earlier.callTool(CallToolRequest.builder("session_list").build()).toString())
          .contains(session);
    }
  }

  @Test
  void aLongCallReportsProgress() {
    List<Double> progress = new CopyOnWriteArrayList<>();
    McpSchema.CallToolResult result =
        newest(BEN)
            .build()
            .tool("block")
            .progress(
                update -> {
                  progress.add(update.progress());
                  if (progress.size() == 1) {
                    proceed.release();
                  }
                })
            .call();

    assertThat(progress).startsWith(2.0);
    assertThat(((McpSchema.TextContent) result.content().get(0)).text()).isEqualTo("ben");
  }

  @Test
  void hangingUpCancelsACallOfTheNewestRevision() throws Exception {
    started.drainPermits();
    HttpRequest call =
        post(ANN, BLOCK.formatted(NEWEST))
            .headers("MCP-Protocol-Version", "2026-07-28", "Mcp-Method", "tools/call")
            .header("Mcp-Name", "block")
            .build();
    try (InputStream unused = HTTP.send(call, BodyHandlers.ofInputStream()).body()) {
      assertThat(started.tryAcquire(1, MINUTES)).isTrue();
    }

    assertThat(interrupted.tryAcquire(1, MINUTES)).isTrue();
  }

  @Test
  void aNotificationCancelsACallOfAnEarlierRevisionButNotFromAnotherCaller() throws Exception {
    started.drainPermits();
    String id = send(post(ANN, INITIALIZE)).headers().firstValue("Mcp-Session-Id").orElseThrow();
    String cancel = "{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':7}}";
    var call =
        HTTP.sendAsync(
            post(ANN, BLOCK.formatted("")).header("Mcp-Session-Id", id).build(),
            BodyHandlers.ofString());
    assertThat(started.tryAcquire(1, MINUTES)).isTrue();

    assertThat(send(post(BEN, cancel).header("Mcp-Session-Id", id)).statusCode()).isEqualTo(404);
    assertThat(send(post(ANN, cancel).header("Mcp-Session-Id", id)).statusCode()).isEqualTo(202);

    assertThat(interrupted.tryAcquire(1, MINUTES)).isTrue();
    assertThat(call.get(1, MINUTES).body()).doesNotContain("jsonrpc");
    assertThat(send(post(ANN, "").DELETE().header("Mcp-Session-Id", id)).statusCode())
        .isEqualTo(204);
    assertThat(send(post(ANN, cancel).header("Mcp-Session-Id", id)).statusCode()).isEqualTo(404);
  }

  @Test
  void theLinkGoesToTheUserByElicitationAndNotToTheModel() {
    List<String> shown = new CopyOnWriteArrayList<>();
    McpSyncClient client =
        newest(ANN)
            .urlElicitation(
                asked -> {
                  shown.add(asked.url());
                  return McpSchema.ElicitResult.accept(null);
                })
            .build();
    String session = call(client, "session_open", "url", site.url()).get("session").asText();

    JsonNode handoff = call(client, "handoff_request", "session", session, "instructions", "Pay");

    assertThat(handoff.fieldNames()).toIterable().containsExactly("id", "expiresAt", "message");
    assertThat(shown).hasSize(1);
    try (LinkSocket person = LinkSocket.open(shown.get(0)).takeOver()) {
      person.handBack();
    }
    assertThat(
            call(client, "handoff_status", "id", handoff.get("id").asText(), "waitSeconds", 50)
                .get("status")
                .asText())
        .isEqualTo("done");
  }

  @Test
  void aLinkThatTheUserDeclinesInAnEarlierRevisionIsWithdrawn() {
    List<String> shown = new CopyOnWriteArrayList<>();
    String session =
        call(newest(BEN).build(), "session_open", "url", site.url()).get("session").asText();
    try (var client =
        earlier(BEN)
            .capabilities(ClientCapabilities.builder().elicitation(false, true).build())
            .urlElicitation(
                asked -> {
                  shown.add(asked.url());
                  return new ElicitResult(ElicitResult.Action.DECLINE, null);
                })
            .build()) {
      client.initialize();
      var result =
          client.callTool(
              CallToolRequest.builder("handoff_request")
                  .arguments(Map.of("session", session, "instructions", "Pay"))
                  .build());

      assertThat(shown).singleElement().asString().startsWith(gateway.publicUrl().toString());
      assertThat(((TextContent) result.content().get(0)).text())
          .contains("\"status\":\"cancelled\"", "did not open the link")
          .doesNotContain(shown.get(0));
      assertThat(people.findHandoff(sessions.session(session))).isEmpty();
    }
  }

  @Test
  void refusesAWrongTokenOriginRouteOrBodyWithTheReason() throws Exception {
    String newest = BLOCK.formatted(NEWEST);
    assertRefused(post("wrong", INITIALIZE), 401, "Authorization");
    assertRefused(post(ANN, INITIALIZE).header("Origin", "https://other.example"), 403, "origin");
    assertRefused(post(ANN, INITIALIZE).header("Origin", "null"), 403, "origin");
    assertRefused(post(ANN, INITIALIZE).uri(server.url().resolve("/sse")), 404, "/mcp");
    assertRefused(post(ANN, "").GET(), 405, "POST");
    assertRefused(post(ANN, INITIALIZE).setHeader("Content-Type", "text/plain"), 415, "json");
    assertRefused(post(ANN, "{"), 400, "-32700");
    assertRefused(post(ANN, "[]"), 400, "-32600");
    assertRefused(post(ANN, " ".repeat((8 << 20) + 1)), 413, "8 MiB");
    assertRefused(post(ANN, BLOCK.formatted("")), 400, "initialize first");
    assertRefused(post(ANN, newest), 400, "-32020");
    assertRefused(
        post(ANN, newest.replace("2026", "2126"))
            .headers("MCP-Protocol-Version", "2126-07-28", "Mcp-Method", "tools/call")
            .header("Mcp-Name", "block"),
        400,
        "-32022");
    assertThat(
            send(post(ANN, INITIALIZE).header("Origin", "https://chat.example"))
                .headers()
                .firstValue("Access-Control-Allow-Origin"))
        .hasValue("https://chat.example");
  }

  @Test
  void willNotStartWithoutASoundToken() {
    assertThatThrownBy(() -> McpHttpServer.builder(tools).start()).hasMessageContaining("token");
    assertThatThrownBy(() -> McpHttpServer.builder(tools).caller("ann", Secret.of("hunter2")))
        .hasMessage("The token of ann needs at least 16 ASCII characters, and no space.");
    assertThatThrownBy(
            () ->
                McpHttpServer.builder(tools)
                    .caller("ann", Secret.of(ANN))
                    .caller("ben", Secret.of(ANN)))
        .hasMessage("ben and ann have the same token.");
  }

  private static void assertRefused(HttpRequest.Builder request, int status, String reason)
      throws Exception {
    HttpResponse<String> response = send(request);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
    assertThat(response.body()).contains(reason);
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return HTTP.send(request.build(), BodyHandlers.ofString());
  }

  private static HttpRequest.Builder post(String token, String body) {
    return HttpRequest.newBuilder(server.url())
        .headers("Authorization", "Bearer " + token, "Content-Type", "application/json")
        .POST(HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')));
  }

  private static McpClient.SyncBuilder newest(String token) {
    return McpClient.sync(
            HttpClientMcpTransport.builder(server.url())
                .requestCustomizer(
                    (request, headers, context) ->
                        Mono.fromRunnable(() -> headers.set("Authorization", "Bearer " + token)))
                .build())
        .roundTimeout(Duration.ofMinutes(3));
  }

  private static io.modelcontextprotocol.client.McpClient.SyncSpec earlier(String token) {
    return io.modelcontextprotocol.client.McpClient.sync(
            HttpClientStreamableHttpTransport.builder(server.url().resolve("/").toString())
                .httpRequestCustomizer(
                    (request, method, url, body, context) ->
                        request.header("Authorization", "Bearer " + token))
                .build())
        .initializationTimeout(Duration.ofMinutes(3))
        .requestTimeout(Duration.ofMinutes(3));
  }

  private static JsonNode call(McpSyncClient client, String tool, Object... namesAndValues) {
    Map<String, Object> arguments = new HashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      arguments.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    String text =
        ((McpSchema.TextContent) client.tool(tool).arguments(arguments).call().content().get(0))
            .text();
    return JsonStrings.parse(text).orElseThrow(() -> new AssertionError(text));
  }
}
