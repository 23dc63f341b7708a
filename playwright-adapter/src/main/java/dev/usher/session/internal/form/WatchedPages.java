package dev.usher.session.internal.form;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import dev.usher.Registration;
import dev.usher.form.internal.ShownPages;
import dev.usher.internal.Threads;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.protocol.BrowserHandle;
import dev.usher.session.internal.protocol.FrameHandle;
import dev.usher.session.internal.protocol.PageHandle;
import dev.usher.session.internal.protocol.RequestHandle;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * A session's current tab as Usher itself sees it. Looking needs nothing of the agent's thread,
 * leaves nothing in a trace, and does not count as the agent's script. Make it before the page
 * loads.
 */
public final class WatchedPages implements ShownPages<ShownPages.Frame>, AutoCloseable {
  private static final long LOOK_MILLIS = 5000;
  private static final Duration DEADLINE = Duration.ofMinutes(1);

  private final SessionContext context;
  private final OpenRequests<RequestHandle> open = new OpenRequests<>();
  private final List<Registration> listeners;

  public WatchedPages(SessionContext context) {
    this.context = context;
    BrowserHandle browser = context.control();
    listeners =
        List.of(
            browser.onRequest(request -> open.began(request, request.resourceType())),
            browser.onResponse(open::answered),
            browser.onRequestFailed((request, reason) -> open.ended(request)));
  }

  @Override
  public List<List<Frame>> tabs() {
    context.checkOpen();
    return context.currentPage().map(WatchedPages::frames).stream().toList();
  }

  private static List<Frame> frames(PageHandle page) {
    return page.frames().stream()
        .filter(frame -> !frame.url().isEmpty())
        .<Frame>map(WatchedFrame::new)
        .toList();
  }

  @Override
  public void pause(Duration time) {
    try {
      MILLISECONDS.sleep(time.toMillis());
    } catch (InterruptedException e) {
      throw Threads.interrupted("waiting for the page to show as logged in", e);
    }
  }

  @Override
  public boolean isBusy() {
    context.control().flush();
    return open.any();
  }

  @Override
  public void close() {
    listeners.forEach(Registration::close);
  }

  private record WatchedFrame(FrameHandle frame) implements Frame {
    @Override
    public String url() {
      FrameHandle at = frame;
      while (at.url().startsWith("about:") && at.parentFrame().isPresent()) {
        at = at.parentFrame().get();
      }
      return at.url();
    }

    @Override
    public Optional<String> call(String function, String argument) {
      JsonPrimitive text = new JsonPrimitive(argument);
      // DevTools is quicker, as it loads nothing of Playwright's into the page first.
      CompletableFuture<JsonElement> call =
          frame.parentFrame().isEmpty()
              ? frame.page().cdp().thenCompose(cdp -> cdp.evaluate(function, text))
              : frame.evaluate(function, text);
      var answer =
          call.thenApply(it -> Optional.of(it).filter(JsonElement::isJsonPrimitive))
              .exceptionally(betweenDocuments -> Optional.empty())
              .completeOnTimeout(Optional.empty(), LOOK_MILLIS, MILLISECONDS);
      return Futures.await(answer, DEADLINE, "checking the login").map(JsonElement::getAsString);
    }
  }
}
