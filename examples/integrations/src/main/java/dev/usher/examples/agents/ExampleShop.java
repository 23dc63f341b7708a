package dev.usher.examples.agents;

import dev.usher.adapters.Adapters;
import dev.usher.examples.demo.DemoSite;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.Notifiers;
import dev.usher.session.SessionManager;
import dev.usher.token.TokenManager;
import dev.usher.tools.UsherTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/** What both agents share: tools for the demo shop, and a task to do there. */
final class ExampleShop {
  static final String TASK = "As bob on staging, add the tea of the week to the basket.";

  private ExampleShop() {}

  static void withTools(Consumer<UsherTools> agent) throws IOException {
    Path folder = Files.createTempDirectory("usher-shop");
    try (DemoSite site = DemoSite.start();
        TokenManager tokens =
            TokenManager.builder().adapter(Adapters.load(site.writeAdapter(folder))).build();
        Gateway gateway = Gateway.builder().start();
        HandoffClient people =
            HandoffClient.builder(gateway).notifier(Notifiers.terminal(System.err)).build();
        SessionManager sessions = SessionManager.builder().tokens(tokens).build()) {
      agent.accept(UsherTools.builder(sessions).tokens(tokens).handoffs(people).build());
    } finally {
      Files.deleteIfExists(folder.resolve("usher.yaml"));
      Files.delete(folder);
    }
  }

  /** The calls that a model would make for the task. */
  static AgentScript script() {
    AgentScript s = new AgentScript();
    return s.then("session_open", () -> Map.of("env", "staging", "user", "bob", "path", "/orders"))
        .then("browser_snapshot", () -> Map.of("session", s.field("session")))
        .then(
            "browser_click",
            () -> Map.of("session", s.field("session"), "ref", s.ref("Add to basket")))
        .then("browser_wait", () -> Map.of("session", s.field("session"), "text", "Basket 1"))
        .then("browser_snapshot", () -> Map.of("session", s.field("session"), "selector", "nav"));
  }
}
