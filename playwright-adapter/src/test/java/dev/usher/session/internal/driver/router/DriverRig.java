package dev.usher.session.internal.driver.router;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.launch.BrowserHost;
import dev.usher.session.internal.driver.launch.BrowserSource;
import dev.usher.session.internal.driver.launch.Driver;
import dev.usher.testing.TestSite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One driver and browser for a test class, and a site and links that last for one test. */
public final class DriverRig implements BeforeEachCallback, AfterEachCallback, AfterAllCallback {
  public static final Duration PATIENCE = Duration.ofSeconds(60);

  public final Driver driver;
  final BrowserHost host;

  private final List<SessionConnection> links = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private TestSite site;

  /** A link with one page, as the agent and as the library see it. */
  public record Agent(SessionConnection link, Page page, RemoteObject remote) {
    public ControlChannel control() {
      return link.control();
    }

    public Fence fence() {
      return link.fence();
    }

    /** Runs script in the page as the library, so past the fence. */
    public JsonElement inPage(String function) {
      return get(control().evaluate(remote.ref("mainFrame"), function, JsonNull.INSTANCE));
    }

    public void awaitInPage(String condition) {
      get(
          remote
              .ref("mainFrame")
              .call(
                  "waitForFunction",
                  Json.with(
                      PageValues.invocation(condition, JsonNull.INSTANCE), "pollingInterval", 10),
                  PATIENCE));
    }

    /** Acts on the main frame as the library, in a person's stead. */
    public void person(String method, Object... params) {
      get(remote.ref("mainFrame").call(method, Json.object(params), PATIENCE));
    }
  }

  public DriverRig() {
    this(ConnectionSettings.STANDARD);
  }

  public DriverRig(ConnectionSettings settings) {
    driver = new Driver(settings);
    host = driver.host(BrowserSource.local(true, null));
  }

  public TestSite site() {
    return site;
  }

  public SessionConnection connect() {
    SessionConnection link = host.connect(CallObserver.NONE);
    links.add(link);
    return link;
  }

  /** A new session that shows this HTML, at a path of its own. */
  public Agent open(String html) {
    return open(html, new Browser.NewContextOptions());
  }

  public Agent open(String html, Browser.NewContextOptions options) {
    String path = "/start-" + UUID.randomUUID();
    site.page(path, "<!doctype html>" + html);
    SessionConnection link = connect();
    Page page = link.browser().newContext(options).newPage();
    page.context().setDefaultTimeout(PATIENCE.toMillis());
    page.navigate(site.url(path));
    return new Agent(link, page, link.control().objectOf(page));
  }

  /** Starts work on another thread. */
  public CompletableFuture<Void> start(Runnable work) {
    return CompletableFuture.runAsync(work, threads);
  }

  /** Starts a call on another thread, and returns once it has been sent to the driver. */
  public CompletableFuture<Void> inFlight(Agent agent, String method, Runnable call) {
    AtomicLong sentAt = new AtomicLong(Long.MAX_VALUE);
    agent
        .link()
        .observe(
            new CallObserver() {
              @Override
              public void onCall(RemoteObject target, String name, JsonObject params) {
                if (name.equals(method)) {
                  sentAt.compareAndSet(Long.MAX_VALUE, agent.link().activity());
                }
              }
            });
    CompletableFuture<Void> running = start(call);
    eventually(() -> agent.link().activity() > sentAt.get());
    return running;
  }

  public static <T> T get(Future<T> future) {
    return Futures.await(future, PATIENCE, "testing");
  }

  public static void eventually(Callable<Boolean> condition) {
    await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(10))
        .atMost(PATIENCE)
        .until(condition);
  }

  public static void assertFails(ErrorCode code, String message, Runnable call) {
    assertThatThrownBy(call::run)
        .isInstanceOfSatisfying(
            UsherException.class, e -> assertThat(e.code()).as(e.getMessage()).isEqualTo(code))
        .hasMessageContaining(message);
  }

  /** Every file in an archive, as text. */
  public static Map<String, String> unzip(Path archive) {
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      Map<String, String> files = new HashMap<>();
      for (ZipEntry entry : Collections.list(zip.entries())) {
        files.put(entry.getName(), new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
      }
      return files;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    site = new TestSite();
  }

  @Override
  public void afterEach(ExtensionContext context) {
    links.forEach(SessionConnection::close);
    links.clear();
    site.close();
  }

  @Override
  public void afterAll(ExtensionContext context) {
    driver.close();
    threads.shutdownNow();
  }
}
