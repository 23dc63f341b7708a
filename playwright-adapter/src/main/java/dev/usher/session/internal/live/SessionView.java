package dev.usher.session.internal.live;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.gson.JsonObject;
import dev.usher.Registration;
import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.LiveView;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.concurrent.SerialExecutor;
import dev.usher.session.internal.driver.router.Json;
import dev.usher.session.internal.driver.router.SessionConnection;
import dev.usher.session.internal.protocol.BrowserHandle;
import dev.usher.session.internal.protocol.PageHandle;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One open view of a session. It looks again at every change it hears of, and twice a second for
 * those that nothing reports, and sends only what differs. It never waits for a page.
 */
final class SessionView implements LiveView {
  private static final Duration TICK = Duration.ofMillis(500);
  private static final int TICKS_PER_PULSE = 4;

  private final LiveSurface surface;
  private final Consumer<ViewUpdate> sink;
  private final SerialExecutor thread = new SerialExecutor();
  private final Map<Class<?>, ViewUpdate> sent = new HashMap<>();
  private final AtomicBoolean refreshQueued = new AtomicBoolean();
  private volatile boolean closed;
  private volatile Registration sessionEnd = () -> {};

  // Used only on the thread.
  private @Nullable Screencast screencast;
  private final Map<PageHandle, String> titles = new HashMap<>();
  private CompletableFuture<?> readingForm = completedFuture(null);
  private CompletableFuture<?> probing = completedFuture(null);
  private TabHistory history = TabHistory.NONE;
  private int ticks;

  SessionView(LiveSurface surface, Consumer<ViewUpdate> sink) {
    this.surface = surface;
    this.sink = sink;
  }

  void start() {
    sessionEnd = surface.onClose(this::close);
    thread.execute(this::tick);
  }

  @Override
  public void send(Input input) {
    if (!closed) {
      surface.takeover().ifPresent(takeover -> takeover.accept(input));
    }
  }

  @Override
  public void releaseHeld() {
    surface.takeover().ifPresent(Takeover::releaseHeld);
  }

  @Override
  public void close() {
    closed = true;
    thread.execute(
        () -> {
          sessionEnd.close();
          film(null);
        });
  }

  void refresh() {
    if (refreshQueued.compareAndSet(false, true)) {
      thread.execute(
          () -> {
            refreshQueued.set(false);
            look();
          });
    }
  }

  void emit(ViewUpdate sight) {
    if (!closed) {
      sink.accept(sight);
    }
  }

  private void tick() {
    if (closed) {
      return;
    }
    CompletableFuture.delayedExecutor(TICK.toMillis(), TimeUnit.MILLISECONDS, thread)
        .execute(this::tick);
    look();
    readTitles();
    if (ticks++ % TICKS_PER_PULSE == 0) {
      surface.front().ifPresent(this::pulse);
    }
  }

  private void look() {
    if (closed) {
      return;
    }
    PageHandle front = surface.front().orElse(null);
    Takeover takeover = surface.takeover().orElse(null);
    sendTabs();
    film(front);
    if (front == null || takeover == null) {
      update(ViewUpdate.Prompt.class, new ViewUpdate.NoPrompt());
      update(ViewUpdate.Form.class, ViewUpdate.Form.NONE);
      return;
    }
    update(ViewUpdate.Prompt.class, takeover.prompts.over(front));
    readHistory(front);
    if (readingForm.isDone()) {
      readingForm =
          takeover
              .form
              .read(front)
              .orTimeout(2 * LiveFrames.PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
              .thenAcceptAsync(
                  form -> {
                    if (surface.takeover().isPresent()
                        && surface.front().equals(Optional.of(front))) {
                      update(ViewUpdate.Form.class, form);
                    }
                  },
                  thread);
    }
  }

  private void film(@Nullable PageHandle page) {
    if (screencast != null && !screencast.page.equals(page)) {
      screencast.close();
      screencast = null;
    }
    if (screencast == null && page != null) {
      screencast = new Screencast(page, this::emit);
    }
  }

  private void sendTabs() {
    SessionConnection link = surface.link();
    List<ViewUpdate.Tab> tabs =
        BrowserHandle.of(link).pages().stream()
            .map(
                page ->
                    new ViewUpdate.Tab(
                        page.id(),
                        LiveFrames.originText(page.mainFrame()),
                        titles.getOrDefault(page, "")))
            .toList();
    Optional<PageHandle> front = surface.front();
    ViewUpdate.Navigation navigation =
        new ViewUpdate.Navigation(
            Scenes.of(front),
            history.entry(-1).isPresent(),
            history.entry(1).isPresent(),
            front
                .flatMap(
                    page -> surface.takeover().map(takeover -> takeover.navigator.isLoading(page)))
                .orElse(false),
            front.map(page -> LoadFailures.of(page.mainFrame())).orElse(""));
    update(
        ViewUpdate.Tabs.class,
        new ViewUpdate.Tabs(
            tabs, front.map(PageHandle::id).orElse(""), link.agentRanScript(), navigation));
  }

  private void readHistory(PageHandle page) {
    Futures.ignore(
        TabHistory.of(page)
            .thenAcceptAsync(
                read -> {
                  history = read;
                  sendTabs();
                },
                thread));
  }

  /** From the browser, which answers even when a page does not. */
  private void readTitles() {
    BrowserHandle control = BrowserHandle.of(surface.link());
    titles.keySet().removeIf(page -> !page.isAlive());
    for (PageHandle page : control.pages()) {
      Futures.ignore(
          page.cdp()
              .thenCompose(cdp -> cdp.send("Target.getTargetInfo", new JsonObject()))
              .thenAcceptAsync(
                  result -> {
                    titles.put(page, Json.text(Json.child(result, "targetInfo"), "title"));
                    sendTabs();
                  },
                  thread));
    }
  }

  /** A page that waits on a dialog is as it looks; one that is stuck or has crashed is not. */
  private void pulse(PageHandle page) {
    BrowserHandle control = BrowserHandle.of(surface.link());
    if (control.openDialogs().stream()
        .anyMatch(dialog -> dialog.page().equals(Optional.of(page)))) {
      emit(new ViewUpdate.Pulse());
    } else if (probing.isDone()) {
      probing =
          page.cdp()
              .thenCompose(cdp -> cdp.send("Runtime.evaluate", Json.object("expression", "0")))
              .orTimeout(LiveFrames.PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
              .thenRun(() -> emit(new ViewUpdate.Pulse()));
    }
  }

  private void update(Class<?> kind, ViewUpdate sight) {
    if (!sight.equals(sent.put(kind, sight))) {
      emit(sight);
    }
  }
}
