import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.junit.Options;
import com.microsoft.playwright.junit.OptionsFactory;
import com.microsoft.playwright.junit.UsePlaywright;
import dev.usher.UsherException;
import dev.usher.junit.LoggedIn;
import dev.usher.playwright.PlaywrightLogins;
import dev.usher.suite.TestBrowsers;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@UsePlaywright(SettingsTest.InstalledChromium.class)
class SettingsTest {
  private static final String BEFORE_1_62 = "1\\.(5.|6[01])\\..*";

  /** Falls back on Playwright's own download. */
  public static class InstalledChromium implements OptionsFactory {
    @Override
    public Options getOptions() {
      BrowserType.LaunchOptions launch = new BrowserType.LaunchOptions();
      Stream.of(System.getenv("PATH").split(File.pathSeparator))
          .map(folder -> Path.of(folder, "chromium"))
          .filter(Files::isExecutable)
          .findFirst()
          .ifPresent(launch::setExecutablePath);
      return new Options().setLaunchOptions(launch);
    }
  }

  @Test
  void theAnnotationLogsPlaywrightsPageIn(
      @LoggedIn(user = "alice", path = "/user/settings") Page page) {
    assertThat(page.locator("#username")).hasValue("alice");
  }

  @Test
  void oneCallLogsAnyContextIn(
      BrowserContext context, @LoggedIn TokenManager tokens, @LoggedIn(user = "bob") Account bob) {
    Page page = PlaywrightLogins.of(tokens).logIn(context, bob, "/user/settings");

    assertThat(page.locator("#username")).hasValue("bob");
  }

  @Test
  @EnabledIfSystemProperty(named = "playwright.version", matches = BEFORE_1_62)
  void ushersOwnSessionsSayWhichVersionTheyNeed(@LoggedIn TestBrowsers browsers) {
    String message =
        assertThrows(UsherException.class, () -> browsers.page("alice", "/")).getMessage();

    assertTrue(message.contains("this is " + System.getProperty("playwright.version")), message);
  }

  @Test
  @DisabledIfSystemProperty(named = "playwright.version", matches = BEFORE_1_62)
  void ushersOwnSessionsRunBesideIt(@LoggedIn TestBrowsers browsers) {
    assertThat(browsers.page("alice", "/user/settings").locator("#username")).hasValue("alice");
  }
}
