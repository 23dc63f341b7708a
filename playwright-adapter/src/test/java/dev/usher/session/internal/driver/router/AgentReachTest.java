package dev.usher.session.internal.driver.router;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import dev.usher.session.internal.driver.router.DriverRig.Agent;
import dev.usher.testing.TestSite;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What an agent can set up before a takeover, or do to another session's. */
class AgentReachTest {
  @RegisterExtension static final DriverRig RIG = new DriverRig();

  private static CDPSession cdpOf(Agent agent) {
    return agent.page().context().newCDPSession(agent.page());
  }

  @Test
  void aSessionsCdpReachesOnlyItsOwnPages() {
    Agent fenced = RIG.open("<title>Private</title>");
    JsonObject info = cdpOf(fenced).send("Target.getTargetInfo").getAsJsonObject("targetInfo");
    JsonObject target = Json.object("targetId", info.get("targetId"));
    JsonObject context = Json.object("browserContextId", info.get("browserContextId"));
    fenced.fence().raise();
    Agent neighbour = RIG.open("<title>Mine</title>");
    CDPSession cdp = cdpOf(neighbour);

    for (String method :
        List.of("Target.attachToTarget", "Target.closeTarget", "Target.getTargetInfo")) {
      assertThatThrownBy(() -> cdp.send(method, target)).hasMessageContaining("own pages");
    }
    for (String method : List.of("Target.getTargets", "Tracing.start", "Browser.close")) {
      assertThatThrownBy(() -> cdp.send(method)).hasMessageContaining("own pages");
    }
    assertThatThrownBy(() -> cdp.send("Storage.getCookies", context))
        .hasMessageContaining("own pages");
    assertThatThrownBy(() -> neighbour.link().browser().newBrowserCDPSession())
        .hasMessageContaining("newBrowserCDPSession");

    assertThat(cdp.send("Runtime.evaluate", Json.object("expression", "document.title")).toString())
        .contains("Mine");
    assertThat(fenced.inPage("() => document.title").getAsString()).isEqualTo("Private");
  }

  @Test
  void aClickThatIsCutShortAsItBeginsSwallowsNoneOfThePersons() {
    CompletableFuture<Void> arming = new CompletableFuture<>();
    CompletableFuture<Void> aborted = new CompletableFuture<>();
    RIG.site()
        .on(
            "/hold",
            exchange -> {
              arming.complete(null);
              DriverRig.get(aborted);
              TestSite.reply(exchange, 200, "text/plain", "");
            });
    Agent agent =
        RIG.open(
            "<button onclick=\"document.title = 'Pressed'\">Person</button><button id=own>Agent</button>");
    Cdp cdp = DriverRig.get(agent.control().newCdp(agent.remote()));
    holdTheFirstHitTest(agent, cdp);
    CompletableFuture<Void> click = RIG.start(() -> agent.page().click("#own"));
    DriverRig.get(arming);

    CompletableFuture<Void> raised = RIG.start(agent.fence()::raise);
    DriverRig.eventually(click::isCompletedExceptionally);
    // The driver has had the abort by the time it answers a later call.
    DriverRig.get(cdp.send("Target.getTargetInfo", Json.object()));
    aborted.complete(null);
    DriverRig.get(raised);
    DriverRig.get(
        agent.remote().call("mouseClick", Json.object("x", 16, "y", 16), DriverRig.PATIENCE));

    assertThat(agent.inPage("() => document.title").getAsString()).isEqualTo("Pressed");
  }

  /** Playwright makes that test in its own script world, as it sets its filter on mouse events. */
  private static void holdTheFirstHitTest(Agent agent, Cdp cdp) {
    agent.page().isVisible("#own");
    CompletableFuture<JsonObject> world = new CompletableFuture<>();
    cdp.on(
        "Runtime.executionContextCreated",
        event -> {
          if (Json.text(Json.child(event, "context"), "name").startsWith("__playwright_utility")) {
            world.complete(Json.child(event, "context"));
          }
        });
    DriverRig.get(cdp.send("Runtime.enable", Json.object()));
    String hold =
        """
        document.elementsFromPoint = (x, y) => {
          delete document.elementsFromPoint;
          const request = new XMLHttpRequest();
          request.open("GET", "/hold", false);
          request.send();
          return document.elementsFromPoint(x, y);
        }""";
    DriverRig.get(
        cdp.send(
            "Runtime.evaluate",
            Json.object("expression", hold, "contextId", DriverRig.get(world).get("id"))));
  }

  @Test
  void aStyleSheetCountsAsTheAgentsScript() {
    Agent agent = RIG.open("<input>");

    agent.page().addStyleTag(new Page.AddStyleTagOptions().setContent("input { color: red }"));

    assertThat(agent.link().agentRanScript()).isTrue();
  }

  @Test
  void aRouteCountsAsTheAgentsScriptOnlyIfItChangesWhereARequestGoes() {
    RIG.site().page("/other", "<title>Other</title>");
    Agent agent = RIG.open("<input>");
    Page page = agent.page();
    page.route("**/start-*", Route::resume);
    page.reload();
    assertThat(agent.link().agentRanScript()).isFalse();

    Route.ResumeOptions elsewhere = new Route.ResumeOptions().setUrl(RIG.site().url("/other"));
    page.route("**/start-*", route -> route.resume(elsewhere));
    page.reload();

    assertThat(page.title()).isEqualTo("Other");
    assertThat(agent.link().agentRanScript()).isTrue();
  }
}
