package dev.usher.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.desktop.Desktop;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.HandoffClient;
import dev.usher.session.SessionManager;
import dev.usher.store.Store;
import dev.usher.testing.LinkSocket;
import dev.usher.testing.TestSite;
import dev.usher.tools.ToolResult;
import dev.usher.tools.UsherTools;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("services")
class DesktopToolsTest {
  private static final String SESSION = "'session': 'desktop-ada'";

  private UsherTools tools;

  private ToolResult call(String tool, String arguments) {
    return tools.call("agent", tool, "{" + arguments.replace('\'', '"') + "}");
  }

  private String ok(String tool, String arguments) {
    ToolResult result = call(tool, arguments);
    assertThat(result.isError()).as(result.text()).isFalse();
    return result.text();
  }

  private int colourOnScreen(int x, int y) throws IOException {
    byte[] png = call("desktop_screenshot", "").png().orElseThrow();
    return ImageIO.read(new ByteArrayInputStream(png)).getRGB(x, y) & 0xFFFFFF;
  }

  @Test
  void anAgentDrivesItsDesktopAndBrowserUntilItHandsOff(@TempDir Path home) throws IOException {
    try (TestSite site = new TestSite();
        Store store = Store.inFolder(home);
        Gateway gateway = Gateway.builder().start();
        HandoffClient people = HandoffClient.builder(gateway).store(store).build();
        Desktop desktop = Desktop.builder("ada").store(store).folder(home).autoStart(true).build();
        SessionManager sessions = SessionManager.builder().build()) {
      site.page(
          "/",
          "<form action=/done><input name=q style='width: 95vw; height: 95vh; background: #cc3300'>");
      site.on("/done", e -> TestSite.reply(e, 200, "text/html", "<p>" + e.getRequestURI()));
      tools =
          UsherTools.builder(sessions)
              .handoffs(people)
              .desktop(desktop)
              .actionTimeout(Duration.ofSeconds(45))
              .build();

      assertThat(ok("desktop_browser", "")).contains("desktop-ada");
      ok("browser_navigate", SESSION + ", 'url': '" + site.url() + "'");
      ok("browser_screenshot", SESSION);
      await().atMost(Duration.ofMinutes(1)).until(() -> colourOnScreen(600, 400) == 0xCC3300);
      ok("desktop_scroll", "'x': 600, 'y': 400, 'down': 1");
      ok("desktop_drag", "'x': 600, 'y': 400, 'toX': 650, 'toY': 400");
      ok("desktop_click", "'x': 600, 'y': 400");
      ok("desktop_type", "'text': 'hello'");
      ok("desktop_key", "'key': 'Enter'");
      ok("browser_wait", SESSION + ", 'text': '/done?q=hello'");
      assertThat(call("desktop_click", "'x': 9000, 'y': 1").text()).startsWith("invalid_argument");

      JsonNode handoff =
          new ObjectMapper().readTree(ok("desktop_handoff", "'instructions': 'Pay'"));
      String id = "'id': '" + handoff.path("id").asText() + "'";
      try (LinkSocket person = LinkSocket.open(handoff.path("url").asText()).takeOver()) {
        assertThat(call("desktop_screenshot", "").text()).startsWith("human_has_control");
        assertThat(call("browser_snapshot", SESSION).text()).startsWith("human_has_control");
        assertThat(call("handoff_cancel", id).text()).startsWith("human_has_control");
        person.handBack();
      }
      assertThat(ok("handoff_status", id + ", 'waitSeconds': 30")).contains("\"done\"");
      assertThat(ok("browser_snapshot", SESSION)).contains("q=hello");
    }
  }
}
