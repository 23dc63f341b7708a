package shop;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.springframework.boot.test.context.SpringBootTest.WebEnvironment.RANDOM_PORT;

import com.microsoft.playwright.Page;
import dev.usher.junit.LoggedIn;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.SpringBootTest;

/** Other properties make a second context, whose server runs beside the first on another port. */
@SpringBootTest(
    webEnvironment = RANDOM_PORT,
    properties = {"shop.name=Outlet", "server.servlet.context-path=/outlet"})
class OutletTest {
  @Test
  void reachesItsOwnServer(@LoggedIn(path = "/orders", device = "Pixel 7") Page page) {
    assertThat(page.locator("h1")).hasText("Outlet: orders of alice");
  }
}
