package dev.usher.suite.internal;

import dev.usher.selenium.SeleniumLogins;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import org.openqa.selenium.NoSuchSessionException;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.TakesScreenshot;
import org.openqa.selenium.WebDriver;

/**
 * A logged-in driver. It leaves a screenshot.
 *
 * @param owned whether Usher started it, and so quits it
 */
record OpenedDriver(WebDriver driver, SeleniumLogins logins, String name, boolean owned)
    implements Opened {
  static OpenedDriver logIn(
      TokenManager tokens, WebDriver driver, boolean owned, Account account, String path) {
    SeleniumLogins logins = SeleniumLogins.of(tokens);
    OpenedDriver opened = new OpenedDriver(driver, logins, RunningTest.uniqueName(account), owned);
    try {
      logins.logIn(driver, account, path);
      return opened;
    } catch (RuntimeException e) {
      opened.close();
      throw e;
    }
  }

  @Override
  public void saveTo(Evidence evidence) {
    if (driver instanceof TakesScreenshot camera && isRunning()) {
      evidence.screenshot(name, () -> camera.getScreenshotAs(OutputType.BYTES));
    }
  }

  private boolean isRunning() {
    try {
      driver.getWindowHandles();
      return true;
    } catch (RuntimeException e) {
      return !(e instanceof NoSuchSessionException);
    }
  }

  @Override
  public void close() {
    logins.release(driver);
    if (owned) {
      driver.quit();
    }
  }
}
