package dev.usher.selenium.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.borrowed.internal.BorrowedBrowser;
import dev.usher.borrowed.internal.Renewal;
import dev.usher.borrowed.internal.StorageOrder;
import dev.usher.form.internal.LoginBrowser;
import dev.usher.internal.Resources;
import dev.usher.internal.Threads;
import dev.usher.net.Origin;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.state.Omission;
import dev.usher.state.StateFile;
import dev.usher.token.Env;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openqa.selenium.JavascriptException;
import org.openqa.selenium.JavascriptExecutor;
import org.openqa.selenium.NoAlertPresentException;
import org.openqa.selenium.NoSuchSessionException;
import org.openqa.selenium.ScriptTimeoutException;
import org.openqa.selenium.TimeoutException;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.WebDriverException;

/** The current tab of the caller's driver. */
final class BorrowedDriver implements BorrowedBrowser {
  private static final String MARKER = Resources.function(BorrowedDriver.class, "marker.page.js");

  /** Small files that apps serve without a login, and that run none of their scripts. */
  private static final List<String> QUIET_PATHS = List.of("/robots.txt", "/favicon.ico", "/");

  private final WebDriver driver;
  private final Env env;
  private final DriverCookies cookies;

  BorrowedDriver(WebDriver driver, Env env) {
    this.driver = driver;
    this.env = env;
    cookies = DriverCookies.of(driver);
  }

  @Override
  public void clear(Set<Origin> origins) {
    for (Origin origin : origins) {
      if (goTo(origin)) {
        call(StorageOrder.CLEAR, "");
        removeCookies(origins);
      }
    }
    if (cookies.needsPage() && !env.app().equals(Origin.of(env.app()).toString())) {
      // An app under a path may keep its cookies there, and they show only from there.
      load(env.app() + QUIET_PATHS.get(0));
    }
    removeCookies(origins);
  }

  private void removeCookies(Set<Origin> origins) {
    cookies.read().stream()
        .filter(cookie -> origins.stream().anyMatch(cookie::covers))
        .filter(this::reaches)
        .forEach(cookies::remove);
  }

  @Override
  public List<Omission> write(BrowserState state, Set<Origin> origins) {
    refuseHeaders(state);
    List<Omission> leftOut = new ArrayList<>();
    // Cookies come first: an origin may show nothing of its own without them.
    for (Cookie cookie : state.cookies()) {
      add(cookie, origins)
          .ifPresent(why -> leftOut.add(new Omission("cookie " + cookie.name(), why)));
    }
    for (StorageOrder order : StorageOrder.of(state)) {
      if (!goTo(order.origin()) || !write(order)) {
        leftOut.add(new Omission("the storage of " + order.origin(), "no page there would load"));
      }
    }
    return leftOut;
  }

  private void refuseHeaders(BrowserState state) {
    Optional<String> header =
        state.origins().stream().flatMap(each -> state.headers(each).keySet().stream()).findFirst();
    if (header.isPresent()) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "The adapter %s injects the header %s, which WebDriver cannot send."
                  .formatted(env.adapter().name(), header.get())
              + " Inject a cookie or storage instead, or use a Playwright browser.");
    }
  }

  /** Says why the cookie was left out, if it was. */
  private Optional<String> add(Cookie cookie, Set<Origin> origins) {
    if (cookies.needsPage()) {
      if (cookie.partition().isPresent()) {
        return Optional.of("it is partitioned");
      }
      if (!reaches(cookie) && origins.stream().filter(cookie::covers).noneMatch(this::goTo)) {
        return Optional.of("no page of " + cookie.domain() + " would load without a login");
      }
    }
    try {
      cookies.add(cookie);
      return Optional.empty();
    } catch (NoSuchSessionException e) {
      throw e;
    } catch (WebDriverException e) {
      return Optional.of("the browser refused it");
    }
  }

  private boolean reaches(Cookie cookie) {
    return !cookies.needsPage() || origin().filter(cookie::covers).isPresent();
  }

  private boolean write(StorageOrder order) {
    return order.wasWritten(call(StorageOrder.SCRIPT, order.json().reveal()));
  }

  /** Writes a renewal with no navigation, and says whether all of it is in. */
  boolean renew(Renewal renewal) {
    if (showsDialog()) {
      return false;
    }
    renewal.changedCookies().stream().filter(this::reaches).forEach(cookies::add);
    renewal.droppedCookies().stream().filter(this::reaches).forEach(cookies::remove);
    boolean whole = renewal.changedCookies().stream().allMatch(this::reaches);
    for (StorageOrder order : renewal.storage()) {
      // Only a page on the order's origin may see its values.
      whole &= origin().filter(order.origin()::equals).isPresent() && write(order);
    }
    return whole;
  }

  /** Any other command would dismiss it. */
  private boolean showsDialog() {
    try {
      driver.switchTo().alert();
      return true;
    } catch (NoAlertPresentException e) {
      return false;
    }
  }

  /** WebDriver writes storage only from a page of its origin, and cannot make one up. */
  private boolean goTo(Origin origin) {
    Stream<String> underApp =
        Stream.of(env.app() + QUIET_PATHS.get(0), env.app() + "/")
            .filter(url -> Origin.of(url).equals(origin));
    return Stream.concat(QUIET_PATHS.stream().map(path -> origin + path), underApp)
        .anyMatch(url -> load(url) && origin().filter(origin::equals).isPresent());
  }

  private boolean load(String url) {
    try {
      driver.get(url);
      return true;
    } catch (NoSuchSessionException e) {
      throw e;
    } catch (WebDriverException e) {
      return false;
    }
  }

  /** The document's, which on the browser's own error page is not the address bar's. */
  private Optional<Origin> origin() {
    return Origin.parse(String.valueOf(call("() => location.origin", "")));
  }

  @Override
  public BrowserState read() {
    BrowserState.Builder state =
        BrowserState.builder()
            .add(StateFile.parse(String.valueOf(call(StorageOrder.READ, ""))).state());
    cookies.read().forEach(state::cookie);
    return state.build();
  }

  @Override
  public <T> T withPages(Function<LoginBrowser, T> work) {
    try (DriverPages pages = new DriverPages(driver, this)) {
      return work.apply(pages);
    }
  }

  @Override
  public void visit(String url) {
    // A URL that differs only in its fragment would not load the page again.
    if (url.contains("#")) {
      load("about:blank");
    }
    if (!load(url) || origin().isEmpty()) {
      throw new UsherException(
          ErrorCode.UNREACHABLE,
          "The browser could not load %s. Check that it is up.".formatted(url.split("[?#]", 2)[0]));
    }
  }

  @Override
  public boolean shows(String selector) {
    Object answer;
    try {
      answer = call(MARKER, selector);
    } catch (JavascriptException | ScriptTimeoutException | TimeoutException betweenDocuments) {
      return false;
    }
    if (answer instanceof String) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "Selenium cannot look for the marker %s of adapter %s. Write it as CSS, XPath or text=."
              .formatted(selector, env.adapter().name()));
    }
    return Boolean.TRUE.equals(answer);
  }

  /** Calls a function in the page. WebDriver waits for a promise that it returns. */
  private @Nullable Object call(String function, String argument) {
    return ((JavascriptExecutor) driver)
        .executeScript("return (\n" + function + "\n)(arguments[0]);", argument);
  }

  @Override
  public String url() {
    return String.valueOf(driver.getCurrentUrl());
  }

  @Override
  public String userAgent() {
    return String.valueOf(call("() => navigator.userAgent", ""));
  }

  @Override
  public void pause(Duration time) {
    try {
      MILLISECONDS.sleep(time.toMillis());
    } catch (InterruptedException e) {
      throw Threads.interrupted("waiting for the page", e);
    }
  }
}
