package dev.usher.handoff.internal.question;

import dev.usher.Registration;
import dev.usher.handoff.Surface;
import dev.usher.handoff.Wiring;
import dev.usher.handoff.internal.HandoffAccess;
import dev.usher.handoff.internal.SurfaceControl;
import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.LiveView;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Shows a person one question at a time, and takes one answer to each. No page is behind it. */
public final class QuestionSurface implements Surface, SurfaceControl {
  private static final int LONGEST_CODE = 64;

  private final String id = "login-" + UUID.randomUUID().toString().substring(0, 8);
  private final String tenant;
  private final CompletableFuture<Void> closed = new CompletableFuture<>();
  private ViewUpdate.Question question;
  private Consumer<ViewUpdate> sink = update -> {};
  private @Nullable Secret answer;

  public QuestionSurface(String tenant, ViewUpdate.Question first) {
    this.tenant = tenant;
    question = first;
  }

  /** Shows another question in the place of the last. */
  public synchronized void ask(ViewUpdate.Question next) {
    question = next;
    answer = null;
    sink.accept(next);
  }

  /** The answer that has come since the last call, if any. */
  public synchronized Optional<Secret> takeAnswer() {
    Optional<Secret> taken = Optional.ofNullable(answer);
    answer = null;
    return taken;
  }

  /** A second tap on Send finds the question answered, and does nothing. */
  private synchronized void hear(Input input) {
    if (input instanceof Input.Answer given
        && given.id().equals(question.id())
        && question.wantsCode()
        && !question.answered()) {
      String code = given.text().reveal().replaceAll("(?U)[\\s\\p{Cc}\\p{Cf}]", "");
      if (!code.isEmpty() && code.length() <= LONGEST_CODE) {
        answer = Secret.of(code);
        question = question.withAnswer();
      }
      sink.accept(question);
    }
  }

  @Override
  public synchronized LiveView show(Consumer<ViewUpdate> viewers) {
    sink = viewers;
    sink.accept(question);
    return new LiveView() {
      @Override
      public void send(Input input) {
        hear(input instanceof Input.Aimed aimed ? aimed.input() : input);
      }

      @Override
      public void releaseHeld() {}

      @Override
      public void close() {}
    };
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public Wiring wiring() {
    return HandoffAccess.wiring(this);
  }

  @Override
  public String tenant() {
    return tenant;
  }

  /** No agent can reach a login's context, so there is none to shut out. */
  @Override
  public void fence() {}

  @Override
  public void unfence() {}

  @Override
  public synchronized Optional<Origin> site() {
    return Origin.parse(question.origin());
  }

  @Override
  public boolean stagedPageOpen() {
    return !closed.isDone();
  }

  @Override
  public Optional<Boolean> loggedIn() {
    return Optional.empty();
  }

  @Override
  public void close() {
    closed.complete(null);
  }

  @Override
  public Registration onClose(Runnable action) {
    CompletableFuture<Void> waiting = closed.thenRun(action);
    return () -> waiting.cancel(false);
  }
}
