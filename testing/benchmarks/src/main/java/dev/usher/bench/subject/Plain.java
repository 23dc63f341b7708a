package dev.usher.bench.subject;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.WaitUntilState;
import dev.usher.session.internal.driver.install.BrowserFinder;
import dev.usher.session.internal.driver.install.DriverFiles;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Plain Playwright on Usher's browser, with the same unpacked driver and compile cache. */
public final class Plain implements AutoCloseable {
  private static final String SHOWN = BenchResources.text("shown.page.js");
  private static final Map<String, String> DRIVER_ENVIRONMENT = keepDriver();

  private final Playwright playwright = driver();
  private final Browser browser =
      playwright.chromium().launch(new BrowserType.LaunchOptions().setExecutablePath(executable()));

  public static Path executable() {
    return BrowserFinder.find(true)
        .orElseThrow(
            () ->
                new IllegalStateException("Set USHER_BROWSER to the browser that all are to use."));
  }

  public static Playwright driver() {
    return Playwright.create(new Playwright.CreateOptions().setEnv(DRIVER_ENVIRONMENT));
  }

  private static Map<String, String> keepDriver() {
    ProcessBuilder driver = DriverFiles.command();
    Path folder = Path.of(driver.command().get(1)).resolve("../..").normalize();
    System.setProperty("playwright.cli.dir", folder.toString());
    Map<String, String> environment = new LinkedHashMap<>(driver.environment());
    environment.put("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1");
    return environment;
  }

  public Page newPage() {
    return browser.newContext().newPage();
  }

  public Page newPage(Path state) {
    return browser.newContext(new Browser.NewContextOptions().setStorageStatePath(state)).newPage();
  }

  /** Navigates and waits with a locator, which is what Playwright's guide advises. */
  public static void show(Page page, String url, String marker) {
    navigate(page, url);
    page.locator(marker + " >> visible=true").first().waitFor();
  }

  /** Navigates and waits with a MutationObserver, which avoids a locator's pauses between looks. */
  public static void showSoonest(Page page, String url, String marker) {
    navigate(page, url);
    page.evaluate(SHOWN, marker);
  }

  private static void navigate(Page page, String url) {
    page.navigate(url, new Page.NavigateOptions().setWaitUntil(WaitUntilState.DOMCONTENTLOADED));
  }

  @Override
  public void close() {
    playwright.close();
  }
}
