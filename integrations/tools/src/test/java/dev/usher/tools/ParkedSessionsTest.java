package dev.usher.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.session.SessionManager;
import dev.usher.tools.ToolRig.Agent;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(180)
class ParkedSessionsTest extends OnToolRig {
  @AutoClose private final SessionManager manager = parking();
  private final Agent agent = new Agent(tools(manager).build());

  private static SessionManager parking() {
    return SessionManager.builder().tokens(bench.tokens).parkAfter(Duration.ofMinutes(20)).build();
  }

  private static UsherTools.Builder tools(SessionManager sessions) {
    return bench.tools(sessions);
  }

  @AfterEach
  void release() {
    agent.tools.release(agent.caller);
  }

  @Test
  void theAgentIsToldOnceAndNoOldRefIsFollowed() {
    agent.open("env", "staging", "user", "bob", "path", "/orders");
    String old = agent.ref("Add to basket");
    manager.park(agent.session);
    assertThat(agent.ok("session_list")).contains("\"user\":\"bob\"", "\"parked\":true");
    Agent stranger = new Agent(agent.tools);
    stranger.session = agent.session;
    assertThat(stranger.error("browser_snapshot")).startsWith("not_found");
    assertThat(manager.session(agent.session).isParked()).isTrue();

    assertThat(agent.error("browser_click", "ref", old))
        .contains("Nothing was done", "loaded again");
    assertThat(agent.error("browser_click", "x", 5, "y", 5)).contains("Nothing was done");
    assertThat(agent.snapshot()).contains("heading \"Orders\"").doesNotContain("loaded again");

    manager.park(agent.session);
    JsonNode clicked = agent.json("browser_click", "selector", "text=Add to basket >> nth=0");
    assertThat(clicked.get("reloaded").asText()).contains("loaded again");
    agent.ok("browser_wait", "selector", "[data-testid=basket]", "text", "1");
  }

  @Test
  void aSuspendedCallerGoesOnInAnotherManager() {
    agent.open("env", "staging", "user", "bob", "path", "/orders");
    agent.tools.suspend(agent.caller);

    try (SessionManager next = parking()) {
      Agent later = agent.with(tools(next));
      assertThat(later.snapshot()).contains("heading \"Orders\"", "loaded again");
      next.park(later.session);
      later.ok("session_close");
      assertThat(later.ok("session_list")).isEqualTo("{\"sessions\":[]}");
    }
  }

  @Test
  void aPersonCanBeAskedToTakeAParkedSessionWhichThenStaysLive() {
    agent.open("env", "staging", "user", "bob", "path", "/orders");
    manager.park(agent.session);

    JsonNode asked = agent.json("handoff_request", "instructions", "Pay");

    assertThat(asked.has("url") && asked.has("reloaded")).isTrue();
    assertThatThrownBy(() -> manager.park(agent.session)).hasMessageContaining("A person has");
    assertThat(agent.error("browser_snapshot")).startsWith("human_has_control");
  }
}
