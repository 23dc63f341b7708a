package dev.usher.session.internal.driver.router;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import dev.usher.session.internal.driver.router.DriverRig.Agent;
import java.util.List;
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
