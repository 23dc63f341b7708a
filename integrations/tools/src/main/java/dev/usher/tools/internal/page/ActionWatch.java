package dev.usher.tools.internal.page;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.Response;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.session.NetworkEntry;
import dev.usher.session.Session;
import dev.usher.session.internal.assist.PageAssist;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows what an action sets going, and waits for it to end: requests, a document, a new tab, and
 * changes to the page. Each wait has its own bound, since on some pages they never end.
 */
public final class ActionWatch implements AutoCloseable {
  /** How long a page must be still, and how long one that has not reacted at all is given. */
  public enum Patience {
    /** For an action whose changes no one will read. */
    BRIEF(60, 60),
    USUAL(200, 600),
    /** Pages commonly wait 300 ms after the last key before they search. */
    TYPING(400, 600),
    /** For a page that was loading before the watch began. */
    LOADING(250, 250);

    private final long stillMillis;
    private final long firstSignMillis;

    Patience(long stillMillis, long firstSignMillis) {
      this.stillMillis = stillMillis;
      this.firstSignMillis = firstSignMillis;
    }
  }

  /**
   * How a wait ended.
   *
   * @param document tells one document from the next. It is empty if the page never answered.
   * @param loading whether the document or a request was still on its way
   */
  public record Settled(String document, boolean loading) {}

  private static final PageScript PROBE = new PageScript(ActionWatch.class, "probe");
  private static final PageScript SAVE = new PageScript(ActionWatch.class, "save-document");
  private static final Set<String> AWAITED =
      Set.of("document", "xhr", "fetch", "script", "stylesheet");

  /** A body may be a stream, or may never be read. A page may have a clock that never stops. */
  private static final long TRAILING_MILLIS = 1_200;

  private static final long UNANSWERED = Long.MAX_VALUE;
  private static final long EPOCH = System.nanoTime();

  private final Session session;
  private final BrowserContext context;
  private final PageAssist assist;
  private final SessionMemory memory;
  private final Duration limit;
  private final List<Page> tabsBefore;
  private final int asksBefore;
  private final int downloadsBefore;
  private final long began = now();

  /** When each open request was answered. */
  private final Map<Request, Long> requests = new HashMap<>();

  private final Consumer<Request> sent = this::sent;
  private final Consumer<Response> answered = this::answered;
  private final Consumer<Request> ended = this::ended;
  private final Page page;
  private long lastBusy = -1;

  /** The tab's latest navigation, once it has been answered with content. */
  private @Nullable Request withContent;

  /** When the browser gave that up, as it does for a download that it reports only later. */
  private long givenUpAt = -1;

  /** Starts watching the current tab. No wait is longer than the limit. */
  public ActionWatch(Session session, PageAssist assist, SessionMemory memory, Duration limit) {
    this.session = session;
    this.assist = assist;
    this.memory = memory;
    this.limit = limit;
    context = session.context();
    page = session.page();
    tabsBefore = session.tabs();
    asksBefore = assist.tabsAskedFor();
    downloadsBefore = memory.downloads().count();
    page.onRequest(sent);
    page.onResponse(answered);
    page.onRequestFinished(ended);
    page.onRequestFailed(ended);
  }

  /** What tells the document in a tab from the one before and the one after. */
  static String document(Page page, Duration limit) {
    return PROBE.in(page.mainFrame(), limit).path("document").asText();
  }

  private void sent(Request request) {
    if (loadsTheTab(request)) {
      // The page that is being left may never report the end of its own.
      requests.clear();
      withContent = null;
      givenUpAt = -1;
    }
    if (AWAITED.contains(request.resourceType())) {
      requests.put(request, UNANSWERED);
    }
  }

  private void answered(Response response) {
    requests.replace(response.request(), now());
    if (response.status() == 200 && loadsTheTab(response.request())) {
      withContent = response.request();
    }
  }

  private void ended(Request request) {
    if (requests.remove(request) != null) {
      lastBusy = now();
    }
    if (request.equals(withContent) && "net::ERR_ABORTED".equals(request.failure())) {
      givenUpAt = now();
    }
  }

  private static boolean loadsTheTab(Request request) {
    return request.isNavigationRequest() && request.frame().parentFrame() == null;
  }

  /** The tabs that have opened since the watch began. */
  public List<Page> newTabs() {
    return context.pages().stream().filter(tab -> !tabsBefore.contains(tab)).toList();
  }

  public boolean downloadBegan() {
    assist.flush();
    return memory.downloads().count() > downloadsBefore;
  }

  /** Waits until the page has settled, or until a bound. */
  public Settled settle(Patience patience) {
    long start = now();
    long deadline = start + limit.toMillis();
    long parsedAt = start;
    long firstFrame = Long.MAX_VALUE;
    Settled last = new Settled("", true);
    for (; now() < deadline; Pause.briefly()) {
      JsonNode probe;
      try {
        probe = PROBE.in(session.page().mainFrame(), Duration.ofMillis(deadline - start));
      } catch (PlaywrightException betweenDocuments) {
        if (assist.hasCrashed(session.page())) {
          break;
        }
        lastBusy = now();
        continue;
      } catch (UsherException e) {
        if (e.code() != ErrorCode.TIMED_OUT) {
          throw e;
        }
        return new Settled("", true);
      }
      long frame = probe.path("frames").asLong();
      firstFrame = Math.min(firstFrame, frame);
      String document = probe.path("document").asText();
      String state = probe.path("state").asText();
      // A document that never finishes must not hold up every action in it.
      boolean young = patience == Patience.LOADING || probe.path("age").asLong() < limit.toMillis();
      boolean arriving =
          (young && state.equals("loading")) || awaitsDocument() || awaitsTab() || awaitsDownload();
      boolean fetching = (young && !state.equals("complete")) || awaitsAnswer(patience);
      last = new Settled(document, arriving || fetching || state.equals("loading"));
      parsedAt = arriving ? now() : parsedAt;
      if (arriving || ((fetching || awaitsBody()) && now() - parsedAt < limit.toMillis() / 3)) {
        lastBusy = now();
      } else if (last.loading()
          || isStill(probe.path("still").asLong(), frame > firstFrame, start, patience)
          || now() - parsedAt >= Math.max(limit.toMillis() / 3, TRAILING_MILLIS)) {
        saveIfViewer(probe);
        break;
      }
    }
    return last;
  }

  /** A page hears of a scroll or a new size only when it next draws. */
  private boolean isStill(long stillMillis, boolean hasDrawn, long start, Patience patience) {
    long idle = now() - Math.max(start, lastBusy);
    boolean reacted = lastBusy >= 0 || stillMillis < now() - began || downloadBegan();
    if (!reacted) {
      return idle >= (hasDrawn ? patience.firstSignMillis : TRAILING_MILLIS);
    }
    return Math.min(idle, stillMillis) >= patience.stillMillis || idle >= TRAILING_MILLIS;
  }

  private boolean awaitsDocument() {
    return requests.entrySet().stream()
        .anyMatch(open -> open.getValue() == UNANSWERED && loadsTheTab(open.getKey()));
  }

  private boolean awaitsDownload() {
    return givenUpAt >= 0 && now() - givenUpAt < limit.toMillis() / 3 && !downloadBegan();
  }

  /** A tab that turns out to be a download never opens. */
  private boolean awaitsTab() {
    return assist.tabsAskedFor() > asksBefore && newTabs().isEmpty() && !downloadBegan();
  }

  private boolean awaitsAnswer(Patience patience) {
    Set<String> open = new HashSet<>();
    requests.forEach(
        (request, answeredAt) -> {
          if (answeredAt == UNANSWERED) {
            open.add(withoutQuery(request.url()));
          }
        });
    if (patience == Patience.LOADING) {
      open.addAll(unansweredBeforeTheWatch());
    }
    if (!open.isEmpty()) {
      assist.workerScripts(session.page(), limit).forEach(url -> open.remove(withoutQuery(url)));
    }
    return !open.isEmpty();
  }

  /** Those of earlier documents never will be. */
  private Set<String> unansweredBeforeTheWatch() {
    Set<String> open = new HashSet<>();
    for (NetworkEntry request : session.networkLog()) {
      if (request.resourceType().equals("document")) {
        open.clear();
      }
      if (AWAITED.contains(request.resourceType())
          && request.status().isEmpty()
          && request.failure().isEmpty()) {
        open.add(withoutQuery(request.url()));
      }
    }
    return open;
  }

  /** The session's log redacts queries. */
  private static String withoutQuery(String url) {
    return url.replaceFirst("[?#].*", "");
  }

  private boolean awaitsBody() {
    return requests.values().stream()
        .anyMatch(at -> at != UNANSWERED && now() - at < TRAILING_MILLIS);
  }

  /** The full browser shows a PDF in a viewer, which a snapshot cannot see into. */
  private void saveIfViewer(JsonNode probe) {
    if (probe.path("type").asText().equals("application/pdf")
        && memory.isFirstSight(probe.path("document").asText())) {
      SAVE.in(session.page().mainFrame(), limit);
      Pause.until(limit, this::downloadBegan);
    }
  }

  private static long now() {
    return Duration.ofNanos(System.nanoTime() - EPOCH).toMillis();
  }

  @Override
  public void close() {
    page.offRequest(sent);
    page.offResponse(answered);
    page.offRequestFinished(ended);
    page.offRequestFailed(ended);
  }
}
