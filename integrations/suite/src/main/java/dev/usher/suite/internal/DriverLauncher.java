package dev.usher.suite.internal;

import static dev.usher.suite.internal.SuiteSettings.invalid;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Home;
import java.lang.reflect.Constructor;
import java.net.MalformedURLException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.openqa.selenium.Capabilities;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.edge.EdgeDriver;
import org.openqa.selenium.edge.EdgeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Starts the browser that the {@code usher.webdriver} settings describe. */
final class DriverLauncher {
  private record Kind(String browserName, String optionsKey, String headless) {}

  private static final Kind CHROME = new Kind("chrome", "goog:chromeOptions", "--headless=new");
  private static final Kind FIREFOX = new Kind("firefox", "moz:firefoxOptions", "-headless");
  private static final Kind EDGE = new Kind("MicrosoftEdge", "ms:edgeOptions", "--headless=new");
  private static final Map<String, Kind> KINDS =
      Map.of("chrome", CHROME, "firefox", FIREFOX, "edge", EDGE);

  private DriverLauncher() {}

  static WebDriver start(SuiteSettings settings) {
    String name = settings.text("usher.webdriver").orElse("chrome");
    Kind kind = KINDS.get(name);
    if (kind == null) {
      return supplied(name);
    }
    Optional<String> grid = settings.text("usher.webdriver.url");
    Capabilities wanted = capabilities(kind, settings, grid.isEmpty());
    try {
      return grid.isPresent() ? remote(grid.get(), wanted) : local(name, wanted);
    } catch (WebDriverException e) {
      throw new UsherException(
          ErrorCode.BROWSER_UNAVAILABLE,
          "Selenium could not start " + name + ". Check that it and its driver are installed.",
          e);
    }
  }

  private static Capabilities capabilities(Kind kind, SuiteSettings settings, boolean local) {
    List<String> arguments = new ArrayList<>(settings.list("usher.browsers.args"));
    if (!settings.flag("usher.headed", false)) {
      arguments.add(kind.headless);
    }
    if (!kind.equals(FIREFOX)) {
      arguments.add(0, "--window-size=1280,860");
      if (local && "root".equals(System.getProperty("user.name"))) {
        // Chromium refuses to start as root with its sandbox.
        arguments.add("--no-sandbox");
      }
    }
    Map<String, Object> options = new HashMap<>(Map.of("args", arguments));
    if (local && kind.equals(CHROME)) {
      Home.variable("USHER_BROWSER").ifPresent(program -> options.put("binary", program));
    }
    return new ImmutableCapabilities("browserName", kind.browserName, kind.optionsKey, options);
  }

  private static WebDriver local(String name, Capabilities wanted) {
    try {
      return switch (name) {
        case "firefox" -> new FirefoxDriver(new FirefoxOptions().merge(wanted));
        case "edge" -> new EdgeDriver(new EdgeOptions().merge(wanted));
        default -> new ChromeDriver(new ChromeOptions().merge(wanted));
      };
    } catch (NoClassDefFoundError e) {
      throw new UsherException(
          ErrorCode.BROWSER_UNAVAILABLE,
          "Add org.seleniumhq.selenium:selenium-%s-driver to the test dependencies."
              .formatted(name),
          e);
    }
  }

  private static WebDriver remote(String url, Capabilities wanted) {
    try {
      return new RemoteWebDriver(URI.create(url).toURL(), wanted);
    } catch (MalformedURLException | IllegalArgumentException e) {
      // The parser's message would quote the URL, which may hold a password.
      throw invalid("usher.webdriver.url must be an http or https URL.");
    }
  }

  private static WebDriver supplied(String name) {
    String rule =
        "usher.webdriver is %s. It must be chrome, firefox, edge, or a class that implements"
                .formatted(name)
            + " Supplier<WebDriver> and has a constructor that takes nothing.";
    try {
      Constructor<?> constructor =
          Class.forName(name, true, Thread.currentThread().getContextClassLoader())
              .getDeclaredConstructor();
      constructor.setAccessible(true);
      if (constructor.newInstance() instanceof Supplier<?> supplier
          && supplier.get() instanceof WebDriver driver) {
        return driver;
      }
      throw invalid(rule);
    } catch (ReflectiveOperationException e) {
      throw new UsherException(ErrorCode.INVALID_CONFIG, rule, e);
    }
  }
}
