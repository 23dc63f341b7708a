package dev.usher.acceptance.borrowed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.ErrorCode;
import dev.usher.selenium.SeleniumLogins;
import dev.usher.token.Account;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.JavascriptExecutor;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeOptions;

@Tag("services")
class SeleniumLoginsTest {
  private static ChromeDriver chrome;

  @BeforeAll
  static void launch() {
    ChromeOptions options =
        new ChromeOptions().addArguments("--headless=new", "--disable-component-update");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    chrome = new ChromeDriver(options);
    chrome.manage().timeouts().implicitlyWait(Duration.ofSeconds(30));
  }

  @AfterAll
  static void quit() {
    chrome.quit();
  }

  abstract static class DriverContract extends BorrowedBrowserContract {
    final WebDriver driver;

    DriverContract(WebDriver driver) {
      this.driver = driver;
    }

    @AfterEach
    void forgetTheLogin() {
      SeleniumLogins.of(tokens).release(driver);
      chrome.manage().deleteAllCookies();
    }

    @Override
    void logIn(Account account, String path) {
      SeleniumLogins.of(tokens).logIn(driver, account, path);
    }

    @Override
    void reload() {
      driver.navigate().refresh();
    }

    @Override
    String heading() {
      return driver.findElement(By.cssSelector("h1, form")).getText();
    }
  }

  /** All that Firefox, Safari or a grid offers. */
  @Nested
  class WithTheStandardCommandsAlone extends DriverContract {
    WithTheStandardCommandsAlone() {
      super(
          (WebDriver)
              Proxy.newProxyInstance(
                  WebDriver.class.getClassLoader(),
                  new Class<?>[] {WebDriver.class, JavascriptExecutor.class},
                  (proxy, method, arguments) -> {
                    try {
                      return method.getName().equals("equals")
                          ? proxy == arguments[0]
                          : method.invoke(chrome, arguments);
                    } catch (InvocationTargetException e) {
                      throw e.getCause();
                    }
                  }));
    }
  }

  @Nested
  class WithChromesOwnDriver extends DriverContract {
    WithChromesOwnDriver() {
      super(chrome);
    }

    @Test
    void anInjectedHeaderIsRefusedByName() {
      assertRefused(ErrorCode.INVALID_CONFIG, app.injecting(TokenApp.HEADER, MARKERS).user("alice"))
          .hasMessageContaining("X-Token, which WebDriver cannot send");
    }

    private Account markedBy(String marker) {
      return app.injecting(TokenApp.COOKIE, "loggedIn: >-\n  " + marker + "\nloggedOut: form")
          .user("alice");
    }

    @Test
    void markersMayBeInPlaywrightsSyntax() {
      for (String marker :
          new String[] {
            "text=log OUT",
            "text=/^Log o/",
            "\"Log out\"",
            "nav:has(:text-is(\"Log out\")) h1:visible",
            "nav:has-text('alice') >> a[href='/logout']",
            "//nav/h1",
            "#absent, css-is-fine-too, nav > a"
          }) {
        logIn(markedBy(marker), "/");
      }
      assertThat(app.logins).hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"text=\"Log\"", "head", "nav:has-text(\"bob\") >> a"})
    void aMarkerThatDoesNotShowIsNotSeen(String marker) {
      SeleniumLogins impatient = SeleniumLogins.of(tokens).timeout(Duration.ofMillis(500));

      assertThatThrownBy(() -> impatient.logIn(driver, markedBy(marker), "/"))
          .hasMessageContaining("did not appear");
    }

    @Test
    void aMarkerThatOnlyPlaywrightKnowsIsNamed() {
      assertRefused(ErrorCode.INVALID_CONFIG, markedBy("a:near(h1)"))
          .hasMessageContaining("a:near(h1)");
    }
  }
}
