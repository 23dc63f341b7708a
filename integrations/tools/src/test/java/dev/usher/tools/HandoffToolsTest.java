package dev.usher.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.Notifiers;
import dev.usher.share.ShareClient;
import dev.usher.testing.LinkSocket;
import dev.usher.tools.ToolRig.Agent;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class HandoffToolsTest extends OnToolRig {
  @Test
  void whatAPersonTypedShowsAsFilledButNeverAsItsValue() {
    Agent agent =
        bench.on(
            """
            <input aria-label="Word" type="password"><input aria-label="Digits" autocomplete="one-time-code">
            <input aria-label="Number" autocomplete="cc-number"><input aria-label="Note">
            """);
    JsonNode request = agent.json("handoff_request", "instructions", "Fill in the form");
    String id = request.get("id").asText();

    try (LinkSocket person = LinkSocket.open(request.get("url").asText())) {
      person.takeOver();
      person.fill("Word", "zq").fill("Digits", "493817").fill("Number", "4242 4242 4242 4242");
      person.fill("Note", "plain").await("Form", form -> form.toString().contains("plain"));
      assertThat(agent.json("handoff_status", "id", id).get("status").asText()).isEqualTo("human");
      for (String tool :
          List.of(
              "browser_snapshot",
              "browser_screenshot",
              "browser_console",
              "browser_network",
              "browser_tabs",
              "session_close")) {
        assertThat(agent.error(tool))
            .as(tool)
            .startsWith("human_has_control: ")
            .contains("handoff_status", id);
      }
      assertThat(agent.error("handoff_cancel", "id", id)).startsWith("human_has_control: ");
      person.handBack();
    }

    assertThat(agent.json("handoff_status", "id", id, "waitSeconds", 9999).get("status").asText())
        .isEqualTo("done");
    assertThat(
            agent
                .snapshot()
                .lines()
                .filter(line -> line.contains("textbox"))
                .map(line -> line.replaceAll(" \\[(ref|active).*?]", "").strip()))
        .containsExactly(
            "- textbox \"Word\": [redacted]",
            "- textbox \"Digits\": [redacted]",
            "- textbox \"Number\": [redacted]",
            "- textbox \"Note\": plain");
  }

  @Test
  void deliveredLinkNeverReachesTheModelAndCancellingFreesTheSession() {
    ByteArrayOutputStream terminal = new ByteArrayOutputStream();
    try (HandoffClient notifying =
        HandoffClient.builder(bench.gateway)
            .store(bench.store)
            .notifier(Notifiers.terminal(new PrintStream(terminal)))
            .build()) {
      Agent agent = bench.on("<h1>Pay</h1>", bench.tools().handoffs(notifying));

      JsonNode request = agent.json("handoff_request", "instructions", "Pay");

      assertThat(request.fieldNames()).toIterable().containsExactly("id", "expiresAt");
      assertThat(terminal.toString()).contains(bench.gateway.publicUrl().toString());
      assertThat(agent.ok("session_list")).contains("\"control\":\"person\"");
      assertThat(agent.error("browser_snapshot")).startsWith("human_has_control: ");
      assertThat(agent.ok("handoff_cancel", "id", request.get("id").asText()))
          .contains("\"status\":\"cancelled\"");
      assertThat(agent.snapshot()).contains("Pay");
    }
  }

  @Test
  void agentCanWaitOnAHandoffThatTheHostBeganButNotCancelIt() {
    Agent agent = bench.on("<h1>Pay</h1>", bench.tools().unsafeAllowHandoffComplete());
    Handoff handoff = bench.people.takeover(bench.sessions.session(agent.session), "Look");

    assertThat(agent.error("browser_snapshot")).contains(handoff.id());
    assertThat(agent.error("handoff_cancel", "id", handoff.id())).startsWith("human_has_control: ");
    assertThat(agent.ok("handoff_status", "id", handoff.id())).contains("\"status\":\"waiting\"");
    assertThat(agent.ok("handoff_complete", "id", handoff.id())).contains("\"status\":\"done\"");
  }

  @Test
  void loginRequestWithNoPairingPointsToATakeover() {
    Agent agent =
        bench.on(
            "<h1>Log in</h1>",
            bench.tools().sharing(ShareClient.builder().store(bench.store).build()));

    assertThat(agent.error("login_request", "origins", List.of(bench.site.url())))
        .startsWith("unpaired: ")
        .contains("handoff_request");
    assertThat(agent.error("login_request", "origins", List.of())).startsWith("invalid_argument: ");
  }

  @Test
  void addedToolCanStartAHandoff() {
    Tool ask =
        Tool.builder("own_request", "Asks.")
            .required("session", Tool.Type.TEXT, "The session.")
            .build(
                call ->
                    call.handedOff(
                        bench.people.takeover(
                            bench.sessions.session(call.text("session")), "Look")));
    Agent agent = bench.on("<h1>Pay</h1>", bench.tools().tool(ask));

    assertThat(agent.ok("handoff_status", "id", agent.json("own_request").get("id").asText()))
        .contains("waiting");
  }
}
