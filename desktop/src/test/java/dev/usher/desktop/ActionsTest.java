package dev.usher.desktop;

import static dev.usher.desktop.Bots.assertFails;
import static dev.usher.desktop.Bots.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.usher.ErrorCode;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("services")
class ActionsTest {
  private static Bots bots;
  private static Desktop desktop;

  @BeforeAll
  static void start(@TempDir Path home) {
    bots = new Bots(home);
    desktop = bots.handle("ada");
    desktop.start();
  }

  @AfterAll
  static void stop() {
    bots.close();
  }

  @Test
  void textAndKeysArriveAsTyped() {
    Path typed = bots.openTerminal(desktop);

    desktop.type("wrong");
    desktop.press("Control+u");
    desktop.type("--a.b@c.d $(x) 'Q' é你好 ?");
    desktop.press("Backspace");
    desktop.press("+");
    desktop.press("Shift+z");
    desktop.press("Enter");

    eventually().untilAsserted(() -> assertThat(typed).hasContent("--a.b@c.d $(x) 'Q' é你好 +Z"));
    desktop.press("Control+d");
    assertFails(ErrorCode.INVALID_ARGUMENT, () -> desktop.press("exec"));
    assertFails(ErrorCode.INVALID_ARGUMENT, () -> desktop.press(""));
  }

  @Test
  void anInterruptLetsTheStepInHandFinishAndStopsTheNext() throws Exception {
    Path typed = bots.openTerminal(desktop);
    String step = "\n" + "x".repeat(30) + "\n";
    FutureTask<Void> typing =
        new FutureTask<>(
            () -> assertFails(ErrorCode.INTERRUPTED, () -> desktop.type(step.repeat(1000))), null);
    Thread typist = new Thread(typing);
    typist.start();
    eventually().until(() -> Files.size(typed) > 0);

    typist.interrupt();
    typing.get();
    desktop.type("end\n");

    eventually().until(() -> Files.readString(typed).endsWith("end\n"));
    assertThat(Files.readString(typed)).matches("(" + step + ")+end\n");
    desktop.press("Control+d");
  }

  @Test
  void theBotAttachesToTheBrowserThatTheDockStartedAndItsMouseReachesThePage() throws IOException {
    bots.openBrowser(desktop);
    desktop.press("Control+l");
    desktop.type("data:text/html,<title>from the dock</title>\n");
    eventually().until(() -> bots.activeWindow(desktop).contains("from the dock"));

    try (SessionManager sessions = SessionManager.builder().build();
        Session browser = desktop.browser(sessions)) {
      assertThat(browser.tabs()).extracting(Page::title).contains("from the dock");
      assertFails(ErrorCode.CONFLICT, () -> desktop.browser(sessions));
      Page page = browser.page();
      page.bringToFront();
      page.setContent(
          """
          <body style="background: #cc3300; height: 5000px; user-select: none"><script>
            seen = [];
            presses = [];
            addEventListener("mousedown", e => presses.unshift(e.timeStamp));
            onmousedown = onmouseup = ondblclick = e => seen.push(`${e.type} ${e.button} ${e.screenX}`);
            oncontextmenu = e => e.preventDefault();
          </script>""");
      eventually().until(() -> (screenshot().getRGB(600, 400) & 0xFFFFFF) == 0xCC3300);

      desktop.drag(300, 400, 500, 450);
      desktop.click(350, 400, MouseButton.RIGHT);
      // A busy machine can stall between the two clicks for longer than a browser waits.
      int presses = 2;
      do {
        desktop.doubleClick(600, 400);
        presses += 2;
        page.waitForFunction("presses.length === " + presses);
      } while (presses < 10 && (boolean) page.evaluate("presses[0] - presses[1] > 500"));
      desktop.scroll(600, 400, 0, 3);

      page.waitForFunction("scrollY > 0 && seen.at(-1).startsWith('dblclick')");
      assertThat(page.evaluate("seen.join()").toString())
          .startsWith("mousedown 0 300,mouseup 0 500,mousedown 2 350,mouseup 2 350")
          .endsWith("dblclick 0 600");
    }
  }

  private static BufferedImage screenshot() throws IOException {
    return ImageIO.read(new ByteArrayInputStream(desktop.screenshot()));
  }
}
