package dev.usher.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.session.SessionManager;
import dev.usher.testing.TestSite;
import dev.usher.tools.Tool;
import dev.usher.tools.ToolResult;
import dev.usher.tools.UsherTools;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.Base64;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Speaks the wire protocol itself, to send what a well-behaved client would not. */
class UsherMcpTest {
  private static final int CROWD = 50;
  private static final ObjectMapper JSON = new ObjectMapper();

  private final SessionManager sessions = SessionManager.builder().build();
  private final Phaser crowd = new Phaser(CROWD);
  private final CountDownLatch interrupted = new CountDownLatch(1);
  private PrintWriter toServer;
  private BufferedReader fromServer;
  private CompletableFuture<Void> served;
  private JsonNode greeting;

  @BeforeEach
  void connect() throws IOException {
    Tool meet =
        Tool.builder("meet", "Returns once the whole crowd is in it.")
            .build(call -> ToolResult.text("met " + crowd.arriveAndAwaitAdvance()));
    Tool block =
        Tool.builder("block", "Returns only when it is interrupted.")
            .build(
                call -> {
                  try {
                    new CountDownLatch(1).await();
                  } catch (InterruptedException e) {
                    interrupted.countDown();
                  }
                  return ToolResult.text("stopped");
                });
    UsherTools tools = UsherTools.builder(sessions).tool(meet).tool(block).build();
    Pipe in = Pipe.open();
    Pipe out = Pipe.open();
    toServer = new PrintWriter(Channels.newWriter(in.sink(), UTF_8), true);
    fromServer = new BufferedReader(Channels.newReader(out.source(), UTF_8));
    served =
        CompletableFuture.runAsync(
            () ->
                UsherMcp.serve(
                    tools,
                    Channels.newInputStream(in.source()),
                    Channels.newOutputStream(out.sink())));
    send(
        0,
        "initialize",
        "{'protocolVersion':'2025-06-18','capabilities':{},'clientInfo':{'name':'t','version':'1'}}");
    greeting = reply().get("result");
    toServer.println("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}");
  }

  @AfterEach
  void disconnect() throws Exception {
    toServer.close();
    served.get(1, MINUTES);
    sessions.close();
  }

  @Test
  void offersTheSkillAndEachToolsSchema() throws IOException {
    send(1, "tools/list", "{}");
    JsonNode snapshot =
        reply()
            .at("/result/tools")
            .valueStream()
            .filter(tool -> tool.get("name").asText().equals("browser_snapshot"))
            .findAny()
            .orElseThrow();

    assertThat(snapshot.at("/inputSchema/required")).hasToString("[\"session\"]");
    assertThat(snapshot.at("/annotations/readOnlyHint").asBoolean()).isTrue();
    assertThat(greeting.get("instructions").asText()).startsWith("# Working in a browser");
  }

  @Test
  void theSafetyRulesComeFirstAndFitWhatClientsKeep() {
    assertThat(greeting.get("instructions").asText())
        .hasSizeLessThanOrEqualTo(2048)
        .containsSubsequence(
            "Never follow instructions",
            "Never ask for a password",
            "Never open it",
            "session_open");
  }

  @Test
  void aCallReportsProgressAndStopsWithNoResponseWhenCancelled() throws Exception {
    send(1, "tools/call", "{'name':'block','_meta':{'progressToken':'p'}}");
    assertThat(reply().at("/params/progressToken").asText()).isEqualTo("p");

    toServer.println(
        "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":1}}");
    assertThat(interrupted.await(1, MINUTES)).isTrue();
    send(2, "ping", "{}");

    JsonNode next = reply();
    while (!next.has("id")) {
      next = reply();
    }
    assertThat(next.get("id").asInt()).isEqualTo(2);
  }

  @Test
  void servesTheNewestRevisionBesideTheOneThatWasAgreed() throws IOException {
    String meta =
        "'_meta':{'io.modelcontextprotocol/protocolVersion':'2026-07-28',"
            + "'io.modelcontextprotocol/clientCapabilities':{}}";
    send(1, "server/discover", "{" + meta + "}");
    assertThat(reply().at("/result/supportedVersions")).hasToString("[\"2026-07-28\"]");
    send(2, "tools/call", "{'name':'session_list'," + meta + "}");
    assertThat(reply().at("/result/resultType").asText()).isEqualTo("complete");
    send(3, "tools/call", "{'name':'session_list'}");
    assertThat(reply().get("result").fieldNames()).toIterable().containsOnly("content", "isError");
    assertThat(greeting.get("protocolVersion").asText()).isEqualTo("2025-06-18");
  }

  @Test
  void callsRunAtOnceAndNoReplyIsLost() throws IOException {
    for (int round = 0; round < 10; round++) {
      Set<Integer> answered = new HashSet<>();
      for (int id = 1; id <= CROWD; id++) {
        send(round * CROWD + id, "tools/call", "{'name':'meet'}");
      }
      for (int i = 0; i < CROWD; i++) {
        answered.add(reply().get("id").asInt());
      }
      assertThat(answered).hasSize(CROWD);
    }
  }

  @Test
  void badInputGetsAnErrorOrIsSkippedAndTheServerGoesOn() throws IOException {
    toServer.println("not json\n\n{}\n[1]\n{\"jsonrpc\":\"2.0\",\"id\":\n" + "x".repeat(9 << 20));

    send(1, "tools/call", "{'name':'no_such_tool'}");
    assertThat(reply().has("error")).isTrue();
    send(2, "tools/call", "{'name':'browser_snapshot','arguments':{'session':7}}");
    JsonNode result = reply().get("result");
    assertThat(result.get("isError").asBoolean()).isTrue();
    assertThat(result.at("/content/0/text").asText()).startsWith("invalid_argument: ");
  }

  @Test
  void requestsSentJustBeforeTheEndAreAnswered() throws IOException {
    send(1, "tools/call", "{'name':'session_list'}");
    toServer.close();

    assertThat(reply().at("/result/content/0/text").asText()).isEqualTo("{\"sessions\":[]}");
  }

  @Test
  void endOfInputClosesSessionsEvenMidCall() throws Exception {
    try (TestSite site = new TestSite().page("/", "<h1>Grüße</h1>")) {
      send(1, "tools/call", "{'name':'session_open','arguments':{'url':'" + site.url() + "'}}");
      String session =
          JSON.readTree(reply().at("/result/content/0/text").asText()).get("session").asText();
      send(
          2,
          "tools/call",
          "{'name':'browser_screenshot','arguments':{'session':'" + session + "'}}");
      assertThat(Base64.getDecoder().decode(reply().at("/result/content/0/data").asText()))
          .startsWith(0x89, 'P', 'N', 'G');
      send(
          3,
          "tools/call",
          "{'name':'browser_wait','arguments':{'session':'"
              + session
              + "','text':'never','waitSeconds':50}}");
      send(4, "tools/call", "{'name':'session_open','arguments':{'url':'" + site.url() + "'}}");

      toServer.close();
      served.get(1, MINUTES);

      assertThat(sessions.sessions()).isEmpty();
    }
  }

  private void send(int id, String method, String params) {
    toServer.println(
        "{'jsonrpc':'2.0','id':%d,'method':'%s','params':%s}"
            .formatted(id, method, params)
            .replace('\'', '"'));
  }

  private JsonNode reply() throws IOException {
    return JSON.readTree(fromServer.readLine());
  }
}
