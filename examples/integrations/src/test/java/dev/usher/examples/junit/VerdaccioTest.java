package dev.usher.examples.junit;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import dev.usher.adapters.Adapters;
import dev.usher.junit.LoggedIn;
import dev.usher.junit.UseAdapter;
import dev.usher.testing.RealApp;
import dev.usher.token.FrontendAdapter;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Forty parallel tests of a real Verdaccio, which sees one login for each of its two users. */
@Tag("services")
@Execution(ExecutionMode.CONCURRENT)
@UseAdapter(VerdaccioTest.Registry.class)
class VerdaccioTest {
  private static final String ACCOUNT_BUTTON = "logInDialogIcon";

  /** The registry's URL is known only once it runs. A fixed URL needs only a usher.yaml. */
  static final class Registry implements Supplier<FrontendAdapter> {
    @Override
    public FrontendAdapter get() {
      RealApp app = RealApp.shared(RealApp.Kind.VERDACCIO);
      return Adapters.loader().environment(app.environment()).load(app.adapterFile());
    }
  }

  @BeforeAll
  static void allowForABusyMachine() {
    PlaywrightAssertions.setDefaultAssertionTimeout(60_000);
  }

  @RepeatedTest(16)
  void greetsAlice(@LoggedIn(env = "local", user = "alice") Page page) {
    assertGreets(page, "alice");
  }

  @RepeatedTest(12)
  void bobStaysLoggedInAfterAReload(@LoggedIn(user = "bob") Page page) {
    page.reload();
    assertGreets(page, "bob");
  }

  @RepeatedTest(8)
  void loggingOutAffectsNoOtherTest(@LoggedIn(user = "alice") Page page) {
    page.getByTestId(ACCOUNT_BUTTON).click();
    page.getByText("Logout").click();
    assertThat(page.getByTestId("header--button-login")).isVisible();
  }

  @RepeatedTest(4)
  void twoUsersWorkSideBySide(
      @LoggedIn(user = "alice") Page alice, @LoggedIn(user = "bob") Page bob) {
    assertGreets(alice, "alice");
    assertGreets(bob, "bob");
  }

  @AfterAll
  static void serverSawOneLoginForEachUser() {
    String log = RealApp.shared(RealApp.Kind.VERDACCIO).log();
    assertThat(log.lines().filter(line -> line.contains("requested 'POST /-/verdaccio/sec/login'")))
        .as(log)
        .hasSize(2);
  }

  private static void assertGreets(Page page, String user) {
    page.getByTestId(ACCOUNT_BUTTON).click();
    assertThat(page.getByRole(AriaRole.MENU)).containsText(user);
  }
}
