package shop;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.springframework.boot.test.context.SpringBootTest.WebEnvironment.RANDOM_PORT;

import com.microsoft.playwright.Page;
import dev.usher.junit.LoggedIn;
import io.micrometer.core.instrument.MeterRegistry;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

@SpringBootTest(webEnvironment = RANDOM_PORT)
class OrdersTest {
  @Test
  void listsOrders(@LoggedIn(user = "alice", path = "/orders") Page page) {
    assertThat(page.locator("h1")).hasText("Shop: orders of alice");
    assertThat(page).hasURL("/orders");
  }

  @Test
  void reportsHealthAndMetrics(@LoggedIn Page page, @Autowired MeterRegistry meters) {
    String health = page.request().get("/actuator/health").text();

    assertTrue(health.matches(".*\"usher\":\\{.*\"UP\".*"), health);
    assertEquals(1, meters.get("usher.logins").tag("outcome", "success").timer().count());
    assertEquals(1, meters.get("usher.sessions.open").gauge().value());
  }
}
