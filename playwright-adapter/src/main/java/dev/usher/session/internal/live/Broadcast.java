package dev.usher.session.internal.live;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.gson.JsonObject;
import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.LiveView;
import dev.usher.handoff.internal.view.Sight;
import dev.usher.internal.Registration;
import dev.usher.session.internal.driver.Futures;
import dev.usher.session.internal.driver.Json;
import dev.usher.session.internal.driver.Library;
import dev.usher.session.internal.driver.Link;
import dev.usher.session.internal.driver.RemoteObject;
import dev.usher.session.internal.driver.Serial;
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
final class Broadcast implements LiveView {
  private static final Duration TICK = Duration.ofMillis(500);
  private static final int TICKS_PER_PULSE = 4;

  private final LiveSurface surface;
  private final Consumer<Sight> sink;
  private final Serial thread = new Serial();
  private final Map<Class<?>, Sight> sent = new HashMap<>();
  private final AtomicBoolean refreshQueued = new AtomicBoolean();
  private volatile boolean closed;
  private volatile Registration sessionEnd = () -> {};

  // Used only on the thread.
  private @Nullable Screencast screencast;
  private final Map<RemoteObject, String> titles = new HashMap<>();
  private CompletableFuture<?> readingForm = completedFuture(null);
  private CompletableFuture<?> probing = completedFuture(null);
  private int ticks;

  Broadcast(LiveSurface surface, Consumer<Sight> sink) {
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
      surface.takeover().ifPresent(takeover -> takeover.inputs.add(input));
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

  void emit(Sight sight) {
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
    RemoteObject front = surface.front().orElse(null);
    Takeover takeover = surface.takeover().orElse(null);
    sendTabs();
    film(front);
    if (front == null || takeover == null) {
      update(Sight.Prompt.class, new Sight.NoPrompt());
      update(Sight.Form.class, new Sight.Form(List.of()));
      return;
    }
    update(Sight.Prompt.class, takeover.prompts.over(front));
    if (readingForm.isDone()) {
      readingForm =
          takeover
              .form
              .read(front)
              .orTimeout(2 * Frames.PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
              .thenAcceptAsync(
                  fields -> {
                    if (surface.takeover().isPresent()
                        && surface.front().equals(Optional.of(front))) {
                      update(Sight.Form.class, new Sight.Form(fields));
                    }
                  },
                  thread);
    }
  }

  private void film(@Nullable RemoteObject page) {
    if (screencast != null && !screencast.page.equals(page)) {
      screencast.close();
      screencast = null;
    }
    if (screencast == null && page != null) {
      screencast = new Screencast(surface.link().library(), page, this::emit);
    }
  }

  private void sendTabs() {
    Link link = surface.link();
    List<Sight.Tab> tabs =
        link.library().pages().stream()
            .map(
                page ->
                    new Sight.Tab(
                        page.guid(),
                        Frames.originText(page.ref("mainFrame")),
                        titles.getOrDefault(page, "")))
            .toList();
    update(
        Sight.Tabs.class,
        new Sight.Tabs(
            tabs, surface.front().map(RemoteObject::guid).orElse(""), link.agentRanScript()));
  }

  /** From the browser, which answers even when a page does not. */
  private void readTitles() {
    Library library = surface.link().library();
    titles.keySet().removeIf(page -> !page.isAlive());
    for (RemoteObject page : library.pages()) {
      Futures.ignore(
          library
              .cdp(page)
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
  private void pulse(RemoteObject page) {
    Library library = surface.link().library();
    if (library.openDialogs().stream()
        .anyMatch(dialog -> dialog.findRef("page").equals(Optional.of(page)))) {
      emit(new Sight.Pulse());
    } else if (probing.isDone()) {
      probing =
          library
              .cdp(page)
              .thenCompose(cdp -> cdp.send("Runtime.evaluate", Json.object("expression", "0")))
              .orTimeout(Frames.PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
              .thenRun(() -> emit(new Sight.Pulse()));
    }
  }

  private void update(Class<?> kind, Sight sight) {
    if (!sight.equals(sent.put(kind, sight))) {
      emit(sight);
    }
  }
}
