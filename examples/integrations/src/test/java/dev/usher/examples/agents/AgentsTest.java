package dev.usher.examples.agents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.adapters.Adapters;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.HandoffClient;
import dev.usher.session.SessionManager;
import dev.usher.testing.LinkSocket;
import dev.usher.testing.RealApp;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import dev.usher.tools.UsherTools;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each framework's own tool-calling loop drives the tools. */
class AgentsTest {
  enum Framework {
    LANGCHAIN4J,
    SPRING_AI;

    String run(AgentScript script, UsherTools tools) {
      return this == LANGCHAIN4J
          ? LangChain4jAgent.run(new ScriptedLangChain4jModel(script), tools, ExampleShop.TASK)
          : SpringAiAgent.run(new ScriptedSpringModel(script), tools, ExampleShop.TASK);
    }
  }

  @Test
  void examplesFillTheBasket() throws IOException {
    for (Framework framework : Framework.values()) {
      ExampleShop.withTools(
          tools ->
              assertThat(framework.run(ExampleShop.script(), tools))
                  .containsPattern("Basket[^$]*1"));
    }
  }

  @Test
  void springAiGetsErrorsAsJsonAndGoesOnPastFortyCallsOfOneTool() {
    AgentScript script = new AgentScript();
    for (int call = 0; call < 45; call++) {
      script.then("browser_click", () -> Map.of("session", "none"));
    }

    try (SessionManager sessions = SessionManager.builder().warmPool(0).build()) {
      Framework.SPRING_AI.run(script, UsherTools.builder(sessions).build());
    }

    assertThat(script.results()).hasSize(45).allMatch(result -> result.startsWith("not_found: "));
  }

  @Tag("services")
  @ParameterizedTest
  @EnumSource
  void worksInNodeRedAndWaitsForAPerson(Framework framework) {
    RealApp nodeRed = RealApp.shared(RealApp.Kind.NODE_RED);
    FrontendAdapter adapter =
        Adapters.loader().environment(nodeRed.environment()).load(nodeRed.adapterFile());
    try (TokenManager tokens = TokenManager.builder().adapter(adapter).build();
        Gateway gateway = Gateway.builder().start();
        HandoffClient people = HandoffClient.builder(gateway).build();
        SessionManager sessions = SessionManager.builder().tokens(tokens).build()) {
      AgentScript script = story();

      framework.run(
          script,
          UsherTools.builder(sessions)
              .tokens(tokens)
              .handoffs(people)
              .actionTimeout(Duration.ofSeconds(45))
              .build());

      List<String> results = script.results();
      assertThat(results.get(1)).contains("inject");
      assertThat(results.get(3)).contains("Keyboard shortcuts");
      assertThat(results.get(5)).startsWith("human_has_control: ");
      assertThat(results.get(6)).contains("\"status\":\"done\"", "\"loggedIn\":true");
      assertThat(results.get(7)).contains("Keyboard shortcuts");
      assertThat(results.get(8)).contains("/settings");
      String token =
          tokens.login(adapter.env("local").user("alice")).bearer().orElseThrow().reveal();
      assertThat(results.toString()).doesNotContain(RealApp.PASSWORD, token);
      assertThat(sessions.sessions()).isEmpty();
    }
  }

  private static AgentScript story() {
    AgentScript s = new AgentScript();
    AtomicReference<LinkSocket> person = new AtomicReference<>();
    return s.then("session_open", () -> Map.of("env", "local", "user", "alice"))
        .then("browser_snapshot", () -> Map.of("session", s.field("session")))
        .then(
            "browser_click",
            () ->
                Map.of("session", s.field("session"), "selector", "#red-ui-header-button-sidemenu"))
        .then("browser_snapshot", () -> Map.of("session", s.field("session")))
        .then(
            "handoff_request",
            () -> Map.of("session", s.field("session"), "instructions", "Check the menu."))
        .then(
            "browser_snapshot",
            () -> {
              person.set(LinkSocket.open(s.field("url")).takeOver());
              return Map.of("session", s.field("session"));
            })
        .then(
            "handoff_status",
            () -> {
              try (LinkSocket holder = person.get()) {
                holder.handBack();
              }
              return Map.of("id", s.field("id"), "waitSeconds", 50);
            })
        .then("browser_snapshot", () -> Map.of("session", s.field("session")))
        .then("browser_network", () -> Map.of("session", s.field("session"), "limit", 500));
  }
}
