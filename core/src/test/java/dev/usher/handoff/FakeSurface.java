package dev.usher.handoff;

import dev.usher.Registration;
import dev.usher.handoff.internal.HandoffAccess;
import dev.usher.handoff.internal.SurfaceControl;
import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.LiveView;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.net.Origin;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** A surface that enforces nothing, and so shows what the lease alone lets through. */
final class FakeSurface implements Surface, SurfaceControl {
  final List<Input> inputs = new CopyOnWriteArrayList<>();
  final List<String> violations = new CopyOnWriteArrayList<>();
  final AtomicInteger releases = new AtomicInteger();
  final CompletableFuture<Void> closed = new CompletableFuture<>();
  volatile boolean fenced;
  volatile boolean stagedPageOpen = true;
  volatile Boolean loggedIn;
  volatile RuntimeException refusal;
  volatile Runnable whileFencing = () -> {};
  volatile CompletableFuture<Void> endWatch;
  volatile Consumer<ViewUpdate> sink;
  volatile String tenant = "default";

  @Override
  public String id() {
    return "main";
  }

  @Override
  public Wiring wiring() {
    return HandoffAccess.wiring(this);
  }

  @Override
  public String tenant() {
    return tenant;
  }

  @Override
  public void fence() {
    whileFencing.run();
    if (refusal != null) {
      throw refusal;
    }
    check(!fenced, "fenced twice");
    fenced = true;
  }

  @Override
  public void unfence() {
    check(fenced, "unfenced twice");
    fenced = false;
  }

  @Override
  public LiveView show(Consumer<ViewUpdate> next) {
    check(sink == null, "two views");
    sink = next;
    return new LiveView() {
      @Override
      public void send(Input input) {
        check(fenced, "input while the agent had control");
        inputs.add(input);
      }

      @Override
      public void releaseHeld() {
        releases.incrementAndGet();
      }

      @Override
      public void close() {
        sink = null;
      }
    };
  }

  @Override
  public Optional<Origin> site() {
    return Origin.parse("https://shop.example");
  }

  @Override
  public boolean stagedPageOpen() {
    return stagedPageOpen;
  }

  @Override
  public Optional<Boolean> loggedIn() {
    return Optional.ofNullable(loggedIn);
  }

  @Override
  public void close() {
    closed.complete(null);
  }

  @Override
  public Registration onClose(Runnable action) {
    CompletableFuture<Void> registered = closed.thenRun(action);
    endWatch = registered;
    return () -> registered.cancel(false);
  }

  private void check(boolean holds, String otherwise) {
    if (!holds) {
      violations.add(otherwise);
    }
  }
}
