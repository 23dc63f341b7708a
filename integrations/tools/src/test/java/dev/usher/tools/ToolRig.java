package dev.usher.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.adapters.Adapters;
import dev.usher.examples.demo.DemoSite;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.HandoffClient;
import dev.usher.secret.internal.JsonStrings;
import dev.usher.session.SessionManager;
import dev.usher.store.Store;
import dev.usher.testing.RealApp;
import dev.usher.testing.TestSite;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The demo shop, a site for a test's own pages, and the real managers behind the tools. */
final class ToolRig implements AutoCloseable {
  /** The default limit on an action is too short for a busy machine. */
  static final Duration PATIENCE = Duration.ofSeconds(45);

  final DemoSite shop = DemoSite.start();
  final TestSite site = new TestSite();
  final Store store;
  final TokenManager tokens;
  final Gateway gateway = Gateway.builder().start();
  final HandoffClient people;
  final SessionManager sessions;

  ToolRig(Path folder) throws IOException {
    store = Store.inFolder(folder.resolve("store"));
    tokens =
        TokenManager.builder()
            .store(store)
            .adapter(Adapters.load(shop.writeAdapter(folder)))
            .adapter(siteAdapter(folder))
            .build();
    people = HandoffClient.builder(gateway).store(store).build();
    sessions = SessionManager.builder().tokens(tokens).build();
  }

  /** The env "site", for a logged-in session on a test's own pages. */
  private FrontendAdapter siteAdapter(Path folder) throws IOException {
    site.page("/login", "Welcome");
    String yaml =
        """
        version: 1
        name: site
        envs: { site: { app: "%s" } }
        users: { eve: { password: "plain:%s", totp: "plain:%s" } }
        login:
          form:
            post: ${app}/login
            form: { user: "${username}", password: "${password}" }
            then: [{ when: { status: 200 }, done: true }]
        loggedIn: h1
        """;
    return Adapters.load(
        Files.writeString(
            folder.resolve("site.yaml"),
            yaml.formatted(site.url(), RealApp.PASSWORD, RealApp.TOTP_SEED)));
  }

  UsherTools.Builder tools() {
    return tools(sessions);
  }

  UsherTools.Builder tools(SessionManager manager) {
    return UsherTools.builder(manager).tokens(tokens).handoffs(people).actionTimeout(PATIENCE);
  }

  /** A new caller, with a session on a page of this HTML. */
  Agent on(String html) {
    return on(html, tools());
  }

  Agent on(String html, UsherTools.Builder tools) {
    String path = "/" + UUID.randomUUID();
    site.page(path, html);
    return new Agent(tools.build()).open("url", site.url(path));
  }

  @Override
  public void close() {
    try (store;
        shop;
        site;
        tokens;
        gateway;
        people) {
      sessions.close();
    }
  }

  /** Calls tools as a model does, and adds its session to each call that takes one. */
  static final class Agent {
    final UsherTools tools;
    final String caller;
    String session = "";

    /** What the last action said it had changed. */
    String changes = "";

    private final StringBuilder allChanges = new StringBuilder();

    Agent(UsherTools tools) {
      this(tools, UUID.randomUUID().toString());
    }

    private Agent(UsherTools tools, String caller) {
      this.tools = tools;
      this.caller = caller;
    }

    /** The same caller and session, through tools with other settings. */
    Agent with(UsherTools.Builder other) {
      Agent same = new Agent(other.build(), caller);
      same.session = session;
      return same;
    }

    Agent open(Object... arguments) {
      JsonNode opened = json("session_open", arguments);
      session = opened.get("session").asText();
      hear(opened);
      return this;
    }

    /** Calls an action, and returns its changes. */
    String act(String tool, Object... arguments) {
      return hear(json(tool, arguments));
    }

    private String hear(JsonNode result) {
      changes = result.path("changes").asText();
      allChanges.insert(0, changes + "\n");
      return changes;
    }

    /** The newest ref that changes have given for this name, with no snapshot taken. */
    String told(String name) {
      Matcher ref = Pattern.compile(Pattern.quote(name) + "\"? \\[ref=(\\w+)").matcher(allChanges);
      assertThat(ref.find()).as(allChanges.toString()).isTrue();
      return ref.group(1);
    }

    ToolResult call(String tool, Object... namesAndValues) {
      Map<Object, Object> arguments = new HashMap<>();
      if (tool.matches("browser_.*|own|twice|session_close|.*_request")) {
        arguments.put("session", session);
      }
      for (int i = 0; i < namesAndValues.length; i += 2) {
        arguments.put(namesAndValues[i], namesAndValues[i + 1]);
      }
      return tools.call(caller, tool, new ObjectMapper().valueToTree(arguments).toString());
    }

    String ok(String tool, Object... arguments) {
      ToolResult result = call(tool, arguments);
      assertThat(result.isError()).as(result.text()).isFalse();
      return result.text();
    }

    JsonNode json(String tool, Object... arguments) {
      return JsonStrings.parse(ok(tool, arguments)).orElseThrow();
    }

    String error(String tool, Object... arguments) {
      ToolResult result = call(tool, arguments);
      assertThat(result.isError()).as(result.text()).isTrue();
      return result.text();
    }

    String snapshot() {
      return ok("browser_snapshot");
    }

    /** The ref of the element with this accessible name, from a new snapshot. */
    String ref(String name) {
      String snapshot = snapshot();
      Matcher ref =
          Pattern.compile("\"" + Pattern.quote(name) + "\".*?\\[ref=(\\w+)").matcher(snapshot);
      assertThat(ref.find()).as(snapshot).isTrue();
      return ref.group(1);
    }
  }
}
