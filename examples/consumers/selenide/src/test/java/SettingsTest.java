import static com.codeborne.selenide.Condition.value;
import static com.codeborne.selenide.Selenide.$;
import static com.codeborne.selenide.WebDriverRunner.getAndCheckWebDriver;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.codeborne.selenide.Configuration;
import dev.usher.junit.LoggedIn;
import dev.usher.suite.TestBrowsers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.chrome.ChromeOptions;

/** Selenide keeps a browser for each thread, so each browser serves both users in turn. */
class SettingsTest {
  private static long loginsBefore;

  @BeforeAll
  static void configure() throws IOException {
    Configuration.headless = true;
    if (System.getProperty("user.name").equals("root")) {
      Configuration.browserCapabilities = new ChromeOptions().addArguments("--no-sandbox");
    }
    loginsBefore = loginsInTheServersLog();
  }

  @RepeatedTest(40)
  void showsTheUsersOwnSettings(@LoggedIn TestBrowsers browsers, RepetitionInfo run) {
    String user = run.getCurrentRepetition() % 2 == 0 ? "alice" : "bob";

    browsers.logInDriver(getAndCheckWebDriver(), user, "/user/settings");

    $("#username").shouldHave(value(user));
  }

  @Test
  void usherCanAlsoStartTheBrowser(
      @LoggedIn(user = "bob", path = "/user/settings") WebDriver driver) {
    assertEquals("bob", driver.findElement(By.id("username")).getDomProperty("value"));
  }

  @Test
  void thereIsNoPlaywrightJar() {
    assertFalse(System.getProperty("java.class.path").contains("playwright"));
  }

  @AfterAll
  static void eachUserLoggedInOnce() throws IOException {
    assertEquals(2, loginsInTheServersLog() - loginsBefore);
  }

  private static long loginsInTheServersLog() throws IOException {
    return Files.readAllLines(Path.of(System.getenv("APP_LOG"))).stream()
        .filter(line -> line.contains("request POST /user/login"))
        .count();
  }
}
