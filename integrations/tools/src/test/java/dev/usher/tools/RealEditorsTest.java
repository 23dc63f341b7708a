package dev.usher.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.adapters.Adapters;
import dev.usher.session.SessionManager;
import dev.usher.store.Store;
import dev.usher.testing.RealApp;
import dev.usher.token.TokenManager;
import dev.usher.tools.ToolRig.Agent;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Typing into editors that keep their text to themselves, or that listen for keys. */
@Tag("services")
class RealEditorsTest {
  @TempDir Path folder;

  private void in(RealApp.Kind kind, String path, BiConsumer<Agent, SessionManager> work) {
    RealApp app = RealApp.shared(kind);
    try (Store store = Store.inFolder(folder);
        TokenManager tokens =
            TokenManager.builder()
                .store(store)
                .adapter(Adapters.loader().environment(app.environment()).load(app.adapterFile()))
                .build();
        SessionManager sessions = SessionManager.builder().tokens(tokens).build()) {
      UsherTools tools =
          UsherTools.builder(sessions).tokens(tokens).actionTimeout(Duration.ofSeconds(45)).build();
      work.accept(new Agent(tools).open("env", "local", "user", "alice", "path", path), sessions);
    }
  }

  @Test
  void giteasEditorGetsExactPythonInPlaceOfItsText() {
    String python =
        "def f(rows):\n    for row in rows:\n        if row:\n\n            yield (row[\"a\"])\n    return\n";
    in(
        RealApp.Kind.GITEA,
        "/repo/create",
        (agent, sessions) -> {
          agent.ok("browser_click", "selector", "text=Initialize Repository", "changes", false);
          agent.ok("browser_type", "selector", "#repo_name", "text", "editors", "submit", true);
          agent.ok(
              "browser_navigate", "url", "/alice/editors/_edit/main/README.md", "changes", false);
          agent.ok("browser_type", "selector", "#file-name", "text", "f.py", "changes", false);

          agent.ok("browser_type", "selector", ".monaco-editor >> role=textbox", "text", python);
          assertThat(agent.json("browser_click", "selector", "#commit-button").has("loading"))
              .isFalse();

          String raw =
              RealApp.shared(RealApp.Kind.GITEA).url() + "/alice/editors/raw/branch/main/f.py";
          assertThat(sessions.session(agent.session).page().request().get(raw).text())
              .isEqualTo(python);
        });
  }

  @Test
  void nodeRedsImportBoxSeesTyping() {
    in(
        RealApp.Kind.NODE_RED,
        "/",
        (agent, sessions) -> {
          agent.ok("browser_click", "selector", "#red-ui-header-button-sidemenu", "changes", false);
          agent.ok("browser_click", "selector", "#menu-item-import");

          agent.ok(
              "browser_type",
              "selector",
              "#red-ui-clipboard-dialog-import-text",
              "text",
              "[{\"id\":\"n1\",\"type\":\"comment\",\"name\":\"Hello\"}]");

          agent.ok("browser_click", "selector", "#red-ui-clipboard-dialog-ok");
          agent.ok("browser_wait", "text", "Hello");
        });
  }
}
