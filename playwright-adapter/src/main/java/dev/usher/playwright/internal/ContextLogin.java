package dev.usher.playwright.internal;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.Route;
import dev.usher.UsherException;
import dev.usher.borrowed.internal.BorrowedLogin;
import dev.usher.borrowed.internal.Renewal;
import dev.usher.borrowed.internal.StorageOrder;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A login in the caller's context. Playwright's objects serve one thread, so a renewal is handed
 * over on the caller's: in the listeners that run while it is inside some Playwright call.
 */
@SuppressWarnings("UnnecessaryLambda") // A listener is removed by its identity.
public final class ContextLogin {
  private static final Logger LOG = LoggerFactory.getLogger(ContextLogin.class);
  private static final Set<ContextLogin> OPEN = ConcurrentHashMap.newKeySet();

  /**
   * A shorter login may run out while the page is idle, so each request is held until a renewal is
   * in. That turns off the HTTP cache, which a longer login is spared.
   */
  private static final Duration SHORT_LIFE = Duration.ofMinutes(15);

  private final BrowserContext context;
  private final Set<Origin> origins;
  private final BorrowedPage tab;
  private final BorrowedLogin login;
  private final Set<Origin> routed = new HashSet<>();
  private final Predicate<String> isRouted =
      url -> Origin.parse(url).filter(routed::contains).isPresent();
  private final Consumer<Request> onRequest = this::noteRequest;
  private final Consumer<BrowserContext> onClose = closed -> release();
  private BrowserState headers = BrowserState.empty();

  /** Also while the login is first shown, which has its own way to write it. */
  private boolean busy = true;

  /** The page arrived while a renewal was being written, and may make no further request. */
  private boolean missedChance;

  private volatile boolean renewed;

  private ContextLogin(
      TokenManager tokens, Page page, Account account, String path, Duration timeout) {
    context = page.context();
    origins = account.env().origins();
    tab = new BorrowedPage(page, timeout, this::sendHeaders);
    displaceEarlier(context, origins, tab);
    login = new BorrowedLogin(tokens, tab, account, path, timeout);
  }

  /** Logs in, and returns what knows the login's secrets. */
  public static Redactor open(
      TokenManager tokens, Page page, Account account, String path, Duration timeout) {
    ContextLogin opening = new ContextLogin(tokens, page, account, path, timeout);
    try {
      opening.login.open();
      opening.keep(page);
    } catch (RuntimeException e) {
      opening.close();
      throw e;
    }
    return opening.login.redactor();
  }

  private static void displaceEarlier(
      BrowserContext context, Set<Origin> origins, BorrowedPage tab) {
    for (ContextLogin earlier : OPEN) {
      if (earlier.context.equals(context) && !Collections.disjoint(earlier.origins, origins)) {
        earlier.close();
        tab.clear(origins);
      }
    }
  }

  private void keep(Page page) {
    OPEN.add(this);
    context.onClose(onClose);
    context.onRequest(onRequest);
    page.onDOMContentLoaded(loaded -> renew(false));
    if (login.expiresAt().isBefore(Instant.now().plus(SHORT_LIFE))) {
      route(origins);
    }
    login.onRenewed(() -> renewed = true);
    busy = false;
  }

  private void sendHeaders(BrowserState state) {
    headers = state;
    route(state.origins().stream().filter(each -> !state.headers(each).isEmpty()).toList());
  }

  private void route(Iterable<Origin> more) {
    boolean first = routed.isEmpty();
    more.forEach(routed::add);
    if (first && !routed.isEmpty()) {
      context.route(isRouted, this::handle);
    }
  }

  /** A routed request renews when it is held. Doing so now would let it pass meanwhile. */
  private void noteRequest(Request request) {
    if (!isRouted.test(request.url())) {
      renew(request.isNavigationRequest());
    }
  }

  private void handle(Route route) {
    renew(route.request().isNavigationRequest());
    Map<String, Secret> extra = headers.headers(Origin.of(route.request().url()));
    if (extra.isEmpty()) {
      route.fallback();
    } else {
      HeaderRoute.send(route, extra);
    }
  }

  private void renew(boolean navigating) {
    if (busy || !renewed) {
      missedChance |= busy && !navigating;
      return;
    }
    busy = true;
    missedChance = false;
    renewed = false;
    try {
      login.pending().ifPresent(renewal -> deliver(renewal, navigating));
    } catch (PlaywrightException | UsherException e) {
      renewed = true;
      LOG.debug("A renewal waits for the next request: {}", e.getClass().getName());
    } finally {
      busy = false;
    }
    if (navigating && missedChance) {
      renew(false);
    }
  }

  private void deliver(Renewal renewal, boolean navigating) {
    headers = renewal.next();
    BorrowedPage.add(context, renewal.changedCookies());
    for (Cookie dropped : renewal.droppedCookies()) {
      context.clearCookies(
          new BrowserContext.ClearCookiesOptions()
              .setName(dropped.name())
              .setDomain(BorrowedPage.domainOf(dropped))
              .setPath(dropped.path()));
    }
    boolean whole = true;
    for (StorageOrder order : renewal.storage()) {
      // A tab that is navigating answers no script until its request has been let go.
      List<Page> tabs = navigating ? List.of() : tabsOn(order.origin());
      tabs.forEach(page -> BorrowedPage.write(page, order));
      if (tabs.isEmpty()) {
        writeInSpareTab(order);
        // Each tab has a sessionStorage of its own.
        whole &= !navigating || renewal.next().sessionStorage(order.origin()).isEmpty();
      }
    }
    if (whole) {
      login.delivered(renewal);
    } else {
      renewed = true;
    }
  }

  private List<Page> tabsOn(Origin origin) {
    return context.pages().stream()
        .filter(page -> Origin.parse(page.url()).filter(origin::equals).isPresent())
        .toList();
  }

  private void writeInSpareTab(StorageOrder order) {
    try (Page spare = context.newPage()) {
      BorrowedPage.goToBlank(spare, order.origin());
      BorrowedPage.write(spare, order);
    }
  }

  private void release() {
    OPEN.remove(this);
    login.close();
  }

  private void close() {
    release();
    context.offClose(onClose);
    context.offRequest(onRequest);
    if (!routed.isEmpty()) {
      routed.clear();
      context.unroute(isRouted);
    }
  }
}
