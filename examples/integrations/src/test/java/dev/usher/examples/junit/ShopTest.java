package dev.usher.examples.junit;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.usher.adapters.Adapters;
import dev.usher.examples.demo.DemoSite;
import dev.usher.junit.LoggedIn;
import dev.usher.junit.UseAdapter;
import dev.usher.token.FrontendAdapter;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tests of docs/lessons/tests.md, on a demo shop of their own. */
class ShopTest {
  @AutoClose private static final DemoSite SHOP = DemoSite.start();
  @UseAdapter static FrontendAdapter adapter;

  @BeforeAll
  static void loadAdapter(@TempDir Path folder) {
    adapter = Adapters.load(SHOP.writeAdapter(folder));
    PlaywrightAssertions.setDefaultAssertionTimeout(60_000);
  }

  @Test
  void showsTheOrders(@LoggedIn(user = "bob", path = "/orders") Page page) {
    assertThat(page.locator("h1")).hasText("Orders");
  }

  @Test
  void aBasketIsItsOwnersAlone(
      @LoggedIn(user = "alice") Page alice, @LoggedIn(user = "bob") Page bob) {
    alice.getByText("Add to basket").click();

    assertThat(alice.getByTestId("basket")).hasText("1");
    assertThat(bob.getByTestId("basket")).hasText("0");
  }
}
