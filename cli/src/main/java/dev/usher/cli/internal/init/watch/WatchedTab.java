package dev.usher.cli.internal.init.watch;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.options.WaitUntilState;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.Pages;
import dev.usher.cli.internal.init.recording.JsonTrees;
import dev.usher.form.internal.Landmarks;
import dev.usher.form.internal.LoginProbe;
import dev.usher.internal.Resources;
import dev.usher.net.Origin;
import dev.usher.session.Session;
import dev.usher.session.internal.SessionAccess;
import dev.usher.session.internal.form.PlaywrightLoginBrowser;
import dev.usher.session.internal.network.ContextNetwork;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import okhttp3.HttpUrl;

/**
 * A page of an app that nothing is known about yet: what is on it, and when it has come to rest.
 */
final class WatchedTab {
  private static final String MARKERS = script("markers");
  private static final String SIGHTINGS = script("sightings");
  private static final int POLL_MILLIS = 100;
  private static final Duration QUIET = Duration.ofMillis(600);
  private static final Duration LONG_POLL = Duration.ofSeconds(4);
  private static final Duration NEVER_RESTS = Duration.ofSeconds(10);

  final Page page;
  private final ContextNetwork network;

  private final Map<Request, Long> inFlight = new HashMap<>();
  private long lastTraffic = System.nanoTime();

  WatchedTab(Session session) {
    page = session.page();
    network = SessionAccess.of(session).network();
    page.onRequest(request -> inFlight.put(request, System.nanoTime()));
    page.onRequestFinished(this::ended);
    page.onRequestFailed(this::ended);
  }

  static String script(String name) {
    return Resources.function(WatchedTab.class, name + ".page.js");
  }

  /** Goes to a URL and lets it settle. */
  void visit(HttpUrl url) {
    try {
      page.navigate(
          url.toString(), new Page.NavigateOptions().setWaitUntil(WaitUntilState.DOMCONTENTLOADED));
    } catch (PlaywrightException e) {
      throw new UsherException(
          ErrorCode.UNREACHABLE,
          "%s did not load: %s"
              .formatted(
                  Origin.of(url.toString()),
                  network.explain(Pages.reason(e).replaceFirst(" at http.*", ""))));
    }
    settle();
  }

  /** Visits a URL, and returns those markers that never showed, not even while it loaded. */
  List<Marker> neverShownAt(HttpUrl url, List<Marker> markers) {
    List<Map<String, String>> watched =
        markers.stream().map(it -> Map.of("css", it.css(), "text", it.text())).toList();
    beforeEachPage(SIGHTINGS, watched);
    visit(url);
    List<?> seen = whenLoaded(() -> (List<?>) page.evaluate(SIGHTINGS, watched));
    return IntStream.range(0, markers.size())
        .filter(position -> !seen.contains(position))
        .mapToObj(markers::get)
        .toList();
  }

  /** Calls a page script before the scripts of each page that is loaded from now on. */
  void beforeEachPage(String function, Object argument) {
    page.context()
        .addInitScript("(%s)(%s)".formatted(function, JsonTrees.JSON.valueToTree(argument)));
  }

  /** Waits until the network and the page's visible parts have been still for a moment. */
  void settle() {
    List<Marker> before = List.of();
    for (long start = System.nanoTime(); !isPast(start, NEVER_RESTS); ) {
      page.waitForTimeout((double) QUIET.toMillis() / 2);
      List<Marker> now = markers("");
      if (now.equals(before) && isQuiet()) {
        return;
      }
      before = now;
    }
  }

  /** Polls a condition, and says whether it held before the time was up. */
  boolean awaits(Duration patience, BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (isPast(start, patience)) {
        return false;
      }
      page.waitForTimeout(POLL_MILLIS);
    }
    return true;
  }

  List<Marker> markers(String username) {
    return Marker.parse(whenLoaded(() -> (String) page.evaluate(MARKERS, username)));
  }

  /** Whether the page that was just loaded from this URL asks for a login. */
  boolean asksForLogin(HttpUrl url, Landmarks landmarks) {
    try (var pages = new PlaywrightLoginBrowser(page.context(), next -> visit(HttpUrl.get(next)))) {
      return new LoginProbe(pages, "", any -> true, landmarks).await(url.toString(), NEVER_RESTS)
          == LoginProbe.Finding.OUT;
    }
  }

  /** Reads the page, again if a navigation took the document away meanwhile. */
  private <T> T whenLoaded(Supplier<T> read) {
    for (long start = System.nanoTime(); ; page.waitForTimeout(POLL_MILLIS)) {
      try {
        return read.get();
      } catch (PlaywrightException e) {
        if (page.isClosed() || isPast(start, NEVER_RESTS)) {
          throw e;
        }
      }
    }
  }

  private void ended(Request request) {
    inFlight.remove(request);
    lastTraffic = System.nanoTime();
  }

  private boolean isQuiet() {
    return isPast(lastTraffic, QUIET)
        && inFlight.values().stream().allMatch(began -> isPast(began, LONG_POLL));
  }

  private static boolean isPast(long since, Duration time) {
    return System.nanoTime() - since > time.toNanos();
  }
}
