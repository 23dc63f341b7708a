package dev.usher.acceptance.share;

import static org.awaitility.Awaitility.await;

import com.google.gson.JsonObject;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import dev.usher.session.internal.driver.install.BrowserFinder;
import dev.usher.testing.Checkout;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** A person's own Chrome, with the built extension, which they use only through its pages. */
final class PersonsChrome implements AutoCloseable {
  static final String USER_AGENT = "Mozilla/5.0 (X11; Linux x86_64) PersonsOwn Chrome/150.0.0.0";
  static final String TIME_ZONE = "Europe/Berlin";
  private static final int PATIENCE_MILLIS = 90_000;
  private static final Path EXTENSION = Checkout.path("extension/dist/unpacked").normalize();

  private final Playwright playwright =
      Playwright.create(
          new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
  private final Path profile;
  private BrowserContext browser;
  private Page agents;
  private String extensionId;

  /** What reaches the X display of a headed browser; empty for a headless one. */
  private final Map<String, String> display;

  PersonsChrome(Path profile) {
    this(profile, Map.of());
  }

  PersonsChrome(Path profile, Map<String, String> display) {
    this.display = display;
    this.profile = profile;
    PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
    open();
  }

  void open() {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.put("TZ", TIME_ZONE);
    environment.putAll(display);
    BrowserType.LaunchPersistentContextOptions options =
        new BrowserType.LaunchPersistentContextOptions()
            .setChannel("chromium")
            .setHeadless(display.isEmpty())
            .setViewportSize(null)
            .setEnv(environment)
            .setArgs(
                List.of(
                    "--disable-extensions-except=" + EXTENSION,
                    "--load-extension=" + EXTENSION,
                    "--screen-info={1440x900}",
                    "--user-agent=" + USER_AGENT,
                    "--accept-lang=de-DE,de",
                    "--host-resolver-rules=MAP *.test 127.0.0.1,MAP * ~NOTFOUND,EXCLUDE 127.0.0.1"));
    BrowserFinder.find(false).ifPresent(options::setExecutablePath);
    browser = playwright.chromium().launchPersistentContext(profile, options);
    browser.setDefaultTimeout(PATIENCE_MILLIS);
    agents = browser.pages().get(0);
    agents.navigate("chrome://extensions");
    // waitForFunction would take an async function's promise for a yes.
    extensionId =
        await()
            .pollInSameThread()
            .atMost(Duration.ofMillis(PATIENCE_MILLIS))
            .until(this::loadedExtensionId, Objects::nonNull);
    agents.navigate(page("agents.html"));
  }

  private String loadedExtensionId() {
    return (String)
        agents.evaluate(
            "async () => (await chrome.developerPrivate.getExtensionsInfo())"
                + ".find(each => each.name === 'Usher')?.id");
  }

  void quit() {
    browser.close();
  }

  /** Stops the extension's service worker, as Chrome does when it is idle. */
  void letTheExtensionSleep() {
    agents.navigate("about:blank");
    CDPSession devTools = browser.newCDPSession(agents);
    for (var each : devTools.send("Target.getTargets").getAsJsonArray("targetInfos")) {
      JsonObject target = each.getAsJsonObject();
      if (target.get("url").getAsString().equals(page("background.js"))) {
        devTools.send("Target.closeTarget", target);
        return;
      }
    }
    throw new AssertionError("The service worker was not running");
  }

  /** The page that lists agents. */
  Page agents() {
    if (!agents.url().equals(page("agents.html"))) {
      agents.navigate(page("agents.html"));
    }
    return agents;
  }

  Locator agent(String name) {
    return agents().locator("#agents > li").filter(new Locator.FilterOptions().setHasText(name));
  }

  void revoke(String name) {
    agent(name).getByText("Revoke").click();
    press(agents(), "Revoke agent");
    PlaywrightAssertions.assertThat(agent(name)).hasCount(0);
  }

  /** Whether the relays have heard of every revocation. */
  boolean hasToldItsRelays() {
    return (Boolean)
        agents()
            .evaluate(
                """
                async () => {
                  const result = (asked) => new Promise((got) => (asked.onsuccess = () => got(asked.result)));
                  const saved = await result(indexedDB.open("keyval-store"));
                  const state = await result(saved.transaction("keyval").objectStore("keyval").get("state"));
                  saved.close();
                  return state.farewells.length === 0;
                }""");
  }

  /** What Chrome's list of extensions has against this one's manifest. */
  Object manifestWarnings() {
    try (Page settings = visit("chrome://extensions")) {
      return settings.evaluate(
          """
          async (id) => {
            await chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true });
            const info = await chrome.developerPrivate.getExtensionInfo(id);
            return [...info.installWarnings, ...info.manifestErrors.map((error) => error.message)];
          }""",
          extensionId);
    }
  }

  void enterCode(String relay, String code) {
    agents().getByLabel("Relay").fill(relay);
    agents().getByLabel("Code").fill(code);
    press(agents(), "Add");
  }

  String fingerprint() {
    return agents().locator(".fingerprint").textContent();
  }

  /** The window of the request that has this label. */
  Page request(String label) {
    return awaitPage(
        page ->
            page.url().startsWith(page("request.html"))
                && page.locator("#task blockquote").allTextContents().contains(label));
  }

  long requestWindows(String pairing) {
    String start = page("request.html") + "?pairing=" + pairing + "&";
    return browser.pages().stream().filter(p -> p.url().startsWith(start)).count();
  }

  /**
   * Gives the extension access to hosts from Chrome's settings. Start then needs no answer to
   * Chrome's own prompt, which only a headed browser shows.
   */
  void allowAccess(String... hosts) {
    try (Page settings = browser.newPage()) {
      settings.navigate("chrome://extensions");
      for (String host : hosts) {
        settings.evaluate(
            "([id, host]) => chrome.developerPrivate.addHostPermission(id, `*://${host}/*`)",
            List.of(extensionId, host));
      }
    }
  }

  /** Presses Start, and returns the window that opens for the login. */
  Page start(Page request) {
    return start(request, () -> {});
  }

  Page start(Page request, Runnable answerPrompt) {
    List<Page> before = List.copyOf(browser.pages());
    press(request, "Start");
    answerPrompt.run();
    // The window opens before the extension has saved that the login is under way.
    request.getByText("Log in, then press Done").waitFor();
    return awaitPage(page -> !before.contains(page) && page.url().startsWith("http"));
  }

  Page visit(String url) {
    Page tab = browser.newPage();
    tab.navigate(url);
    return tab;
  }

  /** A new tab in another Chrome, by its CDP endpoint. It borrows this one's Playwright. */
  Page attachTo(String endpoint) {
    Page tab = playwright.chromium().connectOverCDP(endpoint).contexts().get(0).newPage();
    tab.setDefaultTimeout(PATIENCE_MILLIS);
    return tab;
  }

  String proxySetting() {
    return (String)
        agents().evaluate("async () => (await chrome.proxy.settings.get({})).value.mode");
  }

  Object hostAccess() {
    return agents().evaluate("async () => (await chrome.permissions.getAll()).origins");
  }

  void forgetCookies() {
    browser.clearCookies();
  }

  /** Leaves no window, agent or cookie for the next test. */
  void tidy() {
    browser.pages().stream().filter(page -> page != agents).toList().forEach(Page::close);
    forgetCookies();
    agents().reload();
    agents().waitForFunction("document.querySelector('#denylist').value");
    agents()
        .evaluate(
            """
            async () => {
              const ask = (name, ...args) => chrome.runtime.sendMessage({ name, args });
              const { agents, shares } = (await ask("view")).result;
              for (const { pairing } of agents) await ask("revoke", pairing);
              for (const { pairing, request } of shares) await ask("removeShare", pairing, request);
              await ask("dismissNotices");
            }""");
    PlaywrightAssertions.assertThat(agents().locator("#agents > li")).hasCount(0);
  }

  /** Saves a picture for whoever wants to look. */
  static void photograph(Page page, String name) {
    Path file = Checkout.path("testing/acceptance/target/screenshots/extension-" + name + ".png");
    page.screenshot(new Page.ScreenshotOptions().setPath(file).setFullPage(true));
  }

  static void press(Page page, String button) {
    page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(button).setExact(true))
        .click();
  }

  private Page awaitPage(Predicate<Page> wanted) {
    long deadline = System.currentTimeMillis() + PATIENCE_MILLIS;
    while (System.currentTimeMillis() < deadline) {
      Optional<Page> found = List.copyOf(browser.pages()).stream().filter(wanted).findFirst();
      if (found.isPresent()) {
        return found.get();
      }
      // Unlike a sleep, this lets Playwright hear of new windows.
      agents.waitForTimeout(100);
    }
    throw new AssertionError(
        "No such window among "
            + browser.pages().stream().map(p -> p.url() + " " + p.innerText("body")).toList());
  }

  private String page(String file) {
    return "chrome-extension://" + extensionId + "/" + file;
  }

  @Override
  public void close() {
    playwright.close();
  }
}
