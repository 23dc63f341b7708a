package dev.usher.session.internal.context;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.options.WaitUntilState;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.install.BrowserFinder;
import dev.usher.session.internal.driver.launch.BrowserHost;
import dev.usher.session.internal.driver.router.CallObserver;
import dev.usher.session.internal.driver.router.SessionConnection;
import dev.usher.session.internal.network.ContextNetwork;
import dev.usher.session.internal.protocol.BrowserHandle;
import dev.usher.session.internal.protocol.ContextHandle;
import dev.usher.session.internal.protocol.FrameHandle;
import dev.usher.session.internal.protocol.PageHandle;
import dev.usher.session.internal.protocol.PlaywrightErrors;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One browser context and its link to the driver. It belongs to at most one session, ever; a
 * session has one at a time. Methods that return or take a {@code Page} are for the agent's thread.
 */
public final class SessionContext implements AutoCloseable {
  private static final Duration DEADLINE = Duration.ofSeconds(20);

  private final SessionConnection link;
  private final Device device;

  private final BrowserContext playwright;
  private final BrowserHandle control;
  private final ContextHandle remote;
  private final FrameOrigins frames;
  private final ContextCookies cookies;
  private final StorageWriter storage;
  private final StorageWatch storageWatch;
  private final ContextNetwork network;
  private final OriginHeaders headers;

  private record Tab(Page page, PageHandle remote) {}

  private volatile Tab current;
  private volatile Set<Origin> served = Set.of();

  private SessionContext(
      SessionConnection link, BrowserContext playwright, Device device, ContextNetwork network) {
    this.link = link;
    this.device = device;
    this.network = network;
    headers = new OriginHeaders(network);
    control = BrowserHandle.of(link);
    this.playwright = playwright;
    remote = control.handleOf(playwright);
    frames = new FrameOrigins(control);
    cookies = new ContextCookies(remote);
    storage = new StorageWriter(remote, frames);
    storageWatch = new StorageWatch(control);
    Page first = newestTab();
    current = new Tab(first, control.handleOf(first));
  }

  /** Makes a context with one blank tab. */
  public static SessionContext create(BrowserHost host, Device device) {
    return connect(
        host,
        link -> {
          ContextNetwork network = new ContextNetwork(device.network(), device.proxy());
          Futures.ignore(link.ended().thenRun(network::close));
          BrowserContext context =
              link.browser().newContext(network.applyTo(device.contextOptions(link)));
          return new SessionContext(link, context, device, network);
        });
  }

  /** Takes a running browser's own context, with the tabs that it has. */
  public static SessionContext attach(BrowserHost host, Consumer<SessionConnection> onLink) {
    return connect(
        host,
        link -> {
          onLink.accept(link);
          Device device = Device.DEFAULT;
          return new SessionContext(
              link, link.defaultContext(), device, new ContextNetwork(device.network(), null));
        });
  }

  private static SessionContext connect(
      BrowserHost host, Function<SessionConnection, SessionContext> setUp) {
    SessionConnection link = host.connect(new CallObserver() {});
    try {
      return setUp.apply(link);
    } catch (PlaywrightException e) {
      link.close();
      if (PlaywrightErrors.lacksVideoEncoder(e)) {
        throw new UsherException(
            ErrorCode.BROWSER_UNAVAILABLE,
            "A video needs Playwright's ffmpeg. Run: " + BrowserFinder.installCommand("ffmpeg"),
            e);
      }
      throw new UsherException(
          PlaywrightErrors.isBadOption(e)
              ? ErrorCode.INVALID_CONFIG
              : ErrorCode.BROWSER_UNAVAILABLE,
          "The browser could not make a context: " + PlaywrightErrors.gist(e),
          e);
    } catch (RuntimeException e) {
      link.close();
      throw e;
    }
  }

  /**
   * The one way that state gets into a browser.
   *
   * @return the cookies that the browser refused; all else is in
   */
  public List<Cookie> inject(BrowserState state) {
    OriginHeaders.check(state);
    storage.write(StorageKey.allOf(state));
    addHeaders(state);
    return cookies.add(state.cookies());
  }

  public void addHeaders(BrowserState state) {
    headers.add(state);
    // Only what is in force counts as served, so a call that failed is made good by the next.
    Set<Origin> origins = headers.origins();
    if (!served.containsAll(origins)) {
      remote.addHeaders(headers);
      if (!frames.visited().isEmpty()) {
        Futures.await(
            Futures.all(control.pages().stream().map(PageHandle::renewLoaders).toList()),
            DEADLINE,
            "setting up headers");
      }
      served = origins;
    }
  }

  public void navigate(String url, WaitUntilState until) {
    try {
      page().navigate(url, new Page.NavigateOptions().setWaitUntil(until));
    } catch (PlaywrightException e) {
      throw new UsherException(
          ErrorCode.UNREACHABLE,
          "The browser could not load %s: %s"
              .formatted(url, network.explain(PlaywrightErrors.gist(e))),
          e);
    }
    // A listener removes the script that seeds storage, which must not run again on a reload.
    control().flush();
  }

  public Page page() {
    link.pump();
    if (current.page.isClosed() && !link.fence().isUp()) {
      select(newestTab());
    }
    return current.page;
  }

  private Page newestTab() {
    List<Page> open = playwright.pages();
    return open.isEmpty() ? playwright.newPage() : open.get(open.size() - 1);
  }

  public List<Page> tabs() {
    link.pump();
    return List.copyOf(playwright.pages());
  }

  public void select(Page tab) {
    current = new Tab(tab, control().handleOf(tab));
  }

  /** The tab that {@link #page()} would give, for any thread. */
  public Optional<PageHandle> currentPage() {
    PageHandle chosen = current.remote;
    return chosen.isAlive()
        ? Optional.of(chosen)
        : control().pages().stream().reduce((older, newer) -> newer);
  }

  public Optional<FrameHandle> currentFrame() {
    return currentPage().map(PageHandle::mainFrame);
  }

  /** Throws the reason why the context has ended, if it has. */
  public void checkOpen() {
    if (!link.isOpen()) {
      UsherException reason = link.ended().join();
      throw new UsherException(reason.code(), String.valueOf(reason.getMessage()));
    }
  }

  public void onEnd(Runnable action) {
    Futures.ignore(link.ended().thenRun(action));
  }

  public SessionConnection link() {
    return link;
  }

  public BrowserHandle control() {
    return control;
  }

  public Device device() {
    return device;
  }

  public BrowserContext playwright() {
    return playwright;
  }

  public ContextHandle remote() {
    return remote;
  }

  public FrameOrigins frames() {
    return frames;
  }

  public ContextCookies cookies() {
    return cookies;
  }

  public StorageWriter storage() {
    return storage;
  }

  public StorageWatch storageWatch() {
    return storageWatch;
  }

  public ContextNetwork network() {
    return network;
  }

  public OriginHeaders headers() {
    return headers;
  }

  @Override
  public void close() {
    link.close();
  }
}
