package dev.usher.cucumber.steps;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.usher.cucumber.UsherCucumber;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;

/** Steps as users write them. */
public class ShopSteps {
  private Page page;

  @When("{word} opens the shop")
  public void opens(String user) {
    page = UsherCucumber.browsers().page(user, "/");
  }

  @Then("it greets {word}")
  public void greets(String name) {
    assertThat(page.getByTestId("customer").textContent()).containsIgnoringCase(name);
  }
}
