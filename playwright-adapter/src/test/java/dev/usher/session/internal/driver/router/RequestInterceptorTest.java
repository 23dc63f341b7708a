package dev.usher.session.internal.driver.router;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.microsoft.playwright.Page;
import dev.usher.handoff.internal.OwnGateways;
import dev.usher.session.internal.driver.router.DriverRig.Agent;
import dev.usher.testing.TestSite;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("router")
class RequestInterceptorTest {
  @RegisterExtension static final DriverRig RIG = new DriverRig();

  private final List<String> reached = new CopyOnWriteArrayList<>();
  private final TestSite elsewhere = new TestSite();

  @BeforeEach
  void serve() {
    elsewhere.on(
        "/page",
        exchange -> {
          reached.add(exchange.getRequestURI().getQuery());
          TestSite.reply(exchange, 200, "text/html", "<title>Elsewhere</title>");
        });
    RIG.site()
        .on(
            "/hop",
            exchange -> {
              exchange.getResponseHeaders().set("Location", elsewhere.url("/page?redirect"));
              TestSite.reply(exchange, 302, "text/plain", "");
            });
  }

  @AfterEach
  void stop() {
    elsewhere.close();
  }

  /** Goes there as a frame, a popup, a redirect and directly, and waits for each to end. */
  private void tryEveryWay(Agent agent) {
    Page page = agent.page();
    page.evaluate(
        "src => new Promise(onload => document.body.append(Object.assign(document.createElement('iframe'), {src, onload})))",
        elsewhere.url("/page?frame"));
    page.waitForPopup(() -> page.evaluate("url => void open(url)", elsewhere.url("/page?popup")))
        .waitForLoadState();
    for (String url : List.of(RIG.site().url("/hop"), elsewhere.url("/page?direct"))) {
      Throwable failure = catchThrowable(() -> page.context().newPage().navigate(url));
      if (failure != null) {
        assertThat(failure).hasMessageContaining("ERR_BLOCKED_BY_CLIENT");
      }
    }
  }

  @Test
  void noSessionLoadsAGatewayEvenOneThatStartedLater() {
    Agent agent = RIG.open("<body>");

    try (var gateway = OwnGateways.add(URI.create(elsewhere.url("/")), elsewhere.port())) {
      tryEveryWay(agent);
      for (String name : List.of("localhost", "app.localhost")) {
        Page tab = agent.page().context().newPage();
        assertThatThrownBy(() -> tab.navigate("http://" + name + ":" + elsewhere.port() + "/page"))
            .hasMessageContaining("ERR_BLOCKED_BY_CLIENT");
      }
      agent.fence().raise();
      assertThatThrownBy(() -> agent.person("goto", "url", elsewhere.url("/page?fenced")))
          .hasMessageContaining("ERR_BLOCKED_BY_CLIENT");
      assertThat(reached).isEmpty();
    }

    tryEveryWay(RIG.open("<body>"));
    assertThat(reached).containsExactly("frame", "popup", "redirect", "direct");
  }

  @Test
  void allowedUrlsBindOneAgentAndNoOneElse() {
    Agent bound = RIG.open("<body>");
    bound.link().allowDocuments(url -> url.startsWith(RIG.site().url("/")));

    tryEveryWay(bound);
    assertThat(reached).isEmpty();

    tryEveryWay(RIG.open("<body>"));
    bound.fence().raise();
    bound.person("goto", "url", elsewhere.url("/page?person"));
    assertThat(reached).containsExactly("frame", "popup", "redirect", "direct", "person");
  }

  @Test
  void aBoundPageThatIsStuckHoldsUpNoOtherSessionsFrame() {
    Agent bound = RIG.open("<body>");
    bound.link().allowDocuments(url -> url.startsWith(RIG.site().url("/")));
    Agent free = RIG.open("<body>");
    CompletableFuture<Void> spinning = new CompletableFuture<>();
    RIG.site()
        .on(
            "/spinning",
            exchange -> {
              spinning.complete(null);
              TestSite.reply(exchange, 200, "text/plain", "");
            });
    bound
        .page()
        .evaluate("void setTimeout(() => { navigator.sendBeacon('/spinning'); for (;;); })");
    DriverRig.get(spinning);

    tryEveryWay(free);

    assertThat(reached).containsExactly("frame", "popup", "redirect", "direct");
  }
}
