package dev.usher.session.internal.live;

import static java.util.Objects.requireNonNull;

import dev.usher.handoff.internal.view.Input;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.concurrent.SerialExecutor;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Performs a person's input in order, and merges moves that come faster than a page takes them. */
final class InputQueue {
  /** Far more than a person makes while a page is stuck; beyond it, input is refused. */
  private static final int LIMIT = 4096;

  private final Consumer<Input> performer;
  private final SerialExecutor thread = new SerialExecutor();
  private int waiting;
  private boolean closed;

  /** The last input queued, until it is begun. */
  private @Nullable AtomicReference<Input> tail;

  InputQueue(Consumer<Input> performer) {
    this.performer = performer;
  }

  /** False if the queue is full. */
  synchronized boolean add(Input input) {
    Optional<Input> merged =
        tail == null ? Optional.empty() : merge(requireNonNull(tail.get()), input);
    if (tail != null && merged.isPresent()) {
      tail.set(merged.get());
    } else if (waiting < LIMIT) {
      AtomicReference<Input> slot = new AtomicReference<>(input);
      then(() -> performer.accept(take(slot)));
      tail = slot;
    } else {
      return false;
    }
    return true;
  }

  /** Queues work that is not itself input. */
  synchronized void then(Runnable work) {
    tail = null;
    waiting++;
    thread.execute(
        () -> {
          if (begin()) {
            work.run();
          }
        });
  }

  private synchronized boolean begin() {
    waiting--;
    return !closed;
  }

  private synchronized Input take(AtomicReference<Input> slot) {
    if (slot.equals(tail)) {
      tail = null;
    }
    return requireNonNull(slot.get());
  }

  private static Optional<Input> merge(Input earlier, Input later) {
    if (earlier instanceof Input.Wheel first && later instanceof Input.Wheel second) {
      return Optional.of(
          new Input.Wheel(
              second.x(),
              second.y(),
              first.deltaX() + second.deltaX(),
              first.deltaY() + second.deltaY()));
    }
    boolean replaces =
        (isMove(earlier) && isMove(later))
            || (earlier instanceof Input.Resize && later instanceof Input.Resize);
    return replaces ? Optional.of(later) : Optional.empty();
  }

  private static boolean isMove(Input input) {
    return input instanceof Input.Pointer pointer && pointer.action() == Input.Action.MOVE;
  }

  /** Waits, for a bounded time, until what is queued has been performed. */
  void drain() {
    Futures.settles(CompletableFuture.runAsync(() -> {}, thread), Pacing.LIMIT);
  }

  /** Drops what is queued, and waits for what has begun. */
  void close() {
    synchronized (this) {
      closed = true;
    }
    drain();
  }
}
