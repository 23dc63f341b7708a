package dev.usher.junit;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.junit.Options;
import com.microsoft.playwright.junit.OptionsFactory;
import com.microsoft.playwright.junit.UsePlaywright;
import dev.usher.session.internal.driver.install.BrowserFinder;
import org.junit.jupiter.api.Test;

/** A sample too. Playwright looks for its annotation on the outermost class. */
@UsePlaywright(BothExtensions.Installed.class)
class BothExtensions {
  public static class Installed implements OptionsFactory {
    @Override
    public Options getOptions() {
      return new Options()
          .setContextOptions(new Browser.NewContextOptions().setViewportSize(640, 480))
          .setLaunchOptions(
              new BrowserType.LaunchOptions()
                  .setExecutablePath(BrowserFinder.find(true).orElseThrow()));
    }
  }

  @Test
  void twoUsers(@LoggedIn(user = "bob") Page bob, @LoggedIn(user = "alice") Page alice) {
    assertThat(bob.viewportSize().width).isEqualTo(640);
    assertThat(bob.getByTestId("customer").textContent()).containsIgnoringCase("bob");
    assertThat(alice.getByTestId("customer").textContent()).containsIgnoringCase("alice");
  }

  @Test
  void besideAPlainPage(Page plain, @LoggedIn(user = "bob") Page bob) {
    plain.navigate(bob.url());
    plain.locator("#login").waitFor();
    assertThat(bob.getByTestId("customer").isVisible()).isTrue();
  }

  @Test
  void fails(@LoggedIn(user = "bob") Page bob) {
    throw new AssertionError("as planned");
  }
}
