import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.usher.testng.UsherTestNg.browsers;

import com.microsoft.playwright.Page;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** The listener needs no registering. */
public class SettingsTest {
  @DataProvider(parallel = true)
  Object[] users() {
    return new Object[] {"alice", "bob"};
  }

  @Test(dataProvider = "users")
  public void showsTheUsersOwnSettings(String user) {
    Page page = browsers().page(user, "/user/settings");

    assertThat(page.locator("#username")).hasValue(user);
  }
}
