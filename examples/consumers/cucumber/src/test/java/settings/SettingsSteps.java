package settings;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.usher.cucumber.UsherCucumber.browsers;

import com.microsoft.playwright.Page;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;

public class SettingsSteps {
  private Page page;

  @When("{word} opens the settings")
  public void opensTheSettings(String user) {
    page = browsers().page(user, "/user/settings");
  }

  @Then("the user name is {string}")
  public void theUserNameIs(String name) {
    assertThat(page.locator("#username")).hasValue(name);
  }
}
