package dev.usher.session.internal.parking;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Resources;
import dev.usher.net.Origin;
import dev.usher.secret.internal.Redactor;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.context.CapturedState;
import dev.usher.session.internal.context.FrameOrigins;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.context.StateCapture;
import dev.usher.session.internal.parking.ParkedSession.ParkedTab;
import dev.usher.session.internal.protocol.FrameHandle;
import dev.usher.session.internal.protocol.PageHandle;
import dev.usher.state.BrowserState;
import dev.usher.state.internal.StateJson;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The tabs and state of a context, read only if loading them again would lose nothing. */
public record TabReading(List<ParkedTab> tabs, BrowserState state) {
  private static final String BLANK = "about:blank";
  private static final String WATCH = Resources.text(TabReading.class, "watch-input.page.js");
  private static final String UNSAVED = Resources.text(TabReading.class, "unsaved.page.js");
  private static final int MOST_CHARACTERS = 16_000_000;
  private static final Duration DEADLINE = Duration.ofSeconds(20);
  private static final Duration GLANCE = Duration.ofSeconds(5);

  /** Has each later document of a context note its input. */
  public static void watchInput(SessionContext context) {
    Futures.await(
        context.remote().addInitScript(WATCH, JsonNull.INSTANCE), DEADLINE, "watching for input");
  }

  /** Says why a session is not parked. */
  public static UsherException stays(String reason) {
    return new UsherException(ErrorCode.CONFLICT, "The session is not parked: " + reason + ".");
  }

  /** Reads a context from any thread, or throws {@link #stays}. */
  public static TabReading of(SessionContext context, Redactor redactor) {
    context.control().flush();
    List<PageHandle> pages = context.control().pages();
    if (pages.isEmpty() || !context.control().openDialogs().isEmpty()) {
      throw stays("it has no tab, or a dialog is open");
    }
    pages.forEach(page -> requireReloadable(page.mainFrame(), redactor));
    requireNothingUnsaved(pages, false);
    // A page may act on hearing that it is about to unload, so it hears so only if all else is
    // well.
    copyOfState(context);
    requireNothingUnsaved(pages, true);
    BrowserState state = copyOfState(context);
    Optional<PageHandle> current = context.currentPage();
    return new TabReading(
        pages.stream()
            .map(
                page ->
                    new ParkedTab(
                        page.mainFrame().url(),
                        page.viewportSize().orElse(null),
                        current.equals(Optional.of(page))))
            .toList(),
        state);
  }

  private static BrowserState copyOfState(SessionContext context) {
    CapturedState captured = StateCapture.ofAll(context);
    BrowserState state = captured.state();
    if (captured.leftOut().stream().anyMatch(lost -> lost.item().contains("IndexedDB"))) {
      throw stays("its IndexedDB holds values that cannot be copied");
    }
    if (state.origins().stream().anyMatch(origin -> hasSeveralTabStores(context, state, origin))) {
      throw stays("several tabs on one origin use sessionStorage");
    }
    if (StateJson.write(state).toString().length() > MOST_CHARACTERS) {
      throw stays("its cookies and storage have more than 16 million characters");
    }
    return BrowserState.builder().add(state).add(context.headers().all()).build();
  }

  private static boolean hasSeveralTabStores(
      SessionContext context, BrowserState state, Origin origin) {
    return context.frames().on(origin).size() > 1 && !state.sessionStorage(origin).isEmpty();
  }

  private static void requireReloadable(FrameHandle frame, Redactor redactor) {
    boolean isWebPage = frame.url().startsWith("http") && FrameOrigins.originOf(frame).isPresent();
    if (!isWebPage && !frame.url().equals(BLANK)) {
      throw stays("a tab has no address that can be loaded again");
    }
    // A later process would not know the secret, and so would show the address whole.
    if (redactor.findsKnown(frame.url())) {
      throw stays("a tab's address holds a secret");
    }
    if (frame.load().request().filter(request -> !request.method().equals("GET")).isPresent()) {
      throw stays("a tab shows the answer to a form, which loading it would send again");
    }
  }

  private static void requireNothingUnsaved(List<PageHandle> pages, boolean askPage) {
    List<CompletableFuture<JsonElement>> answers =
        pages.stream()
            .flatMap(page -> page.frames().stream())
            .filter(frame -> !frame.url().isEmpty())
            .map(frame -> frame.evaluate(UNSAVED, new JsonPrimitive(askPage)))
            .toList();
    CompletableFuture<Void> all = Futures.all(answers);
    if (!Futures.settles(all, GLANCE) || all.isCompletedExceptionally()) {
      throw stays("a page is busy or loading");
    }
    if (answers.stream().anyMatch(answer -> answer.join().getAsBoolean())) {
      throw stays("a page has unsaved input");
    }
  }
}
