package dev.usher.playwright.internal;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.SameSiteAttribute;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.borrowed.internal.BorrowedBrowser;
import dev.usher.borrowed.internal.StorageOrder;
import dev.usher.form.internal.LoginBrowser;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.session.internal.form.PlaywrightLoginBrowser;
import dev.usher.session.internal.protocol.PlaywrightErrors;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.state.Omission;
import dev.usher.state.StateFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** A tab of the caller's Playwright context. */
final class BorrowedPage implements BorrowedBrowser {
  private final Page page;
  private final Duration timeout;
  private final Consumer<BrowserState> headers;

  /** The consumer sees to it that a state's headers go with the context's requests. */
  BorrowedPage(Page page, Duration timeout, Consumer<BrowserState> headers) {
    this.page = page;
    this.timeout = timeout;
    this.headers = headers;
  }

  @Override
  public void clear(Set<Origin> origins) {
    // The app's page goes first, so that it cannot write anything back.
    for (Origin origin : origins) {
      goToBlank(page, origin);
      page.evaluate(StorageOrder.CLEAR);
    }
    page.context().cookies().stream()
        .map(cookie -> cookie.domain)
        .distinct()
        .filter(
            domain ->
                origins.stream()
                    .anyMatch(Cookie.builder("any", Secret.of(""), domain).build()::covers))
        .forEach(
            domain ->
                page.context()
                    .clearCookies(new BrowserContext.ClearCookiesOptions().setDomain(domain)));
  }

  @Override
  public List<Omission> write(BrowserState state, Set<Origin> origins) {
    headers.accept(state);
    for (StorageOrder order : StorageOrder.of(state)) {
      goToBlank(page, order.origin());
      write(page, order);
    }
    return add(page.context(), state.cookies());
  }

  static boolean write(Page page, StorageOrder order) {
    return order.wasWritten(page.evaluate(StorageOrder.SCRIPT, order.json().reveal()));
  }

  /** Puts a tab on an origin, with none of the app's scripts and no request to its server. */
  static void goToBlank(Page page, Origin origin) {
    String url = origin + "/.usher-blank";
    page.route(
        url,
        route -> route.fulfill(new Route.FulfillOptions().setContentType("text/html").setBody("")));
    try {
      page.navigate(url);
    } finally {
      page.unroute(url);
    }
  }

  /** One at a time, because one that the browser refuses would fail them all. */
  static List<Omission> add(BrowserContext context, List<Cookie> cookies) {
    List<Omission> leftOut = new ArrayList<>();
    for (Cookie cookie : cookies) {
      if (cookie.partition().isPresent()) {
        leftOut.add(new Omission("cookie " + cookie.name(), "it is partitioned"));
        continue;
      }
      try {
        context.addCookies(List.of(convert(cookie)));
      } catch (PlaywrightException e) {
        leftOut.add(new Omission("cookie " + cookie.name(), "the browser refused it"));
      }
    }
    return leftOut;
  }

  private static com.microsoft.playwright.options.Cookie convert(Cookie cookie) {
    return new com.microsoft.playwright.options.Cookie(cookie.name(), cookie.value().reveal())
        .setDomain(domainOf(cookie))
        .setPath(cookie.path())
        .setExpires(cookie.expires().map(end -> Math.max(1, end.getEpochSecond())).orElse(-1L))
        .setHttpOnly(cookie.httpOnly())
        .setSecure(cookie.secure())
        .setSameSite(SameSiteAttribute.valueOf(cookie.sameSite().name()));
  }

  static String domainOf(Cookie cookie) {
    return (cookie.hostOnly() ? "" : ".") + cookie.domain();
  }

  @Override
  public BrowserState read() {
    String stored =
        page.context().storageState(new BrowserContext.StorageStateOptions().setIndexedDB(true));
    return BrowserState.builder()
        .add(StateFile.parse(stored).state())
        .add(StateFile.parse(String.valueOf(page.evaluate(StorageOrder.READ))).state())
        .build();
  }

  @Override
  public <T> T withPages(Function<LoginBrowser, T> work) {
    try (PlaywrightLoginBrowser pages = new PlaywrightLoginBrowser(page.context(), this::visit)) {
      return work.apply(
          pages.passingOver(
              page.context().pages().stream().filter(other -> !other.equals(page)).toList()));
    }
  }

  @Override
  public void visit(String url) {
    try {
      // A URL that differs only in its fragment would not load the page again.
      if (url.contains("#")) {
        page.navigate("about:blank");
      }
      page.navigate(url, new Page.NavigateOptions().setTimeout((double) timeout.toMillis()));
    } catch (PlaywrightException e) {
      throw new UsherException(
          ErrorCode.UNREACHABLE,
          "The browser could not load %s. Check that it is up.".formatted(url.split("[?#]", 2)[0]),
          e);
    }
  }

  @Override
  public boolean shows(String selector) {
    try {
      return page.locator(selector + " >> visible=true").first().isVisible();
    } catch (PlaywrightException e) {
      if (PlaywrightErrors.isBadSelector(e)) {
        throw new UsherException(
            ErrorCode.INVALID_CONFIG,
            "The marker " + selector + " is not a Playwright selector. Correct it.",
            e);
      }
      if (page.isClosed()) {
        throw e;
      }
      return false;
    }
  }

  @Override
  public String url() {
    return page.url();
  }

  @Override
  public String userAgent() {
    return String.valueOf(page.evaluate("navigator.userAgent"));
  }

  @Override
  public void pause(Duration time) {
    page.waitForTimeout((double) time.toMillis());
  }
}
