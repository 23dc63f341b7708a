package dev.usher.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

final class FailureAssertions {
  private FailureAssertions() {}

  static AbstractThrowableAssert<?, ?> assertFails(ErrorCode code, ThrowingCallable call) {
    return assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            UsherException.class, e -> assertThat(e.code()).as(e.toString()).isEqualTo(code));
  }

  /** All that a logger would print: messages, causes and suppressed exceptions. */
  static String printed(Throwable failure) {
    StringWriter text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    return text.toString();
  }

  static CompletableFuture<Void> inThread(Runnable work) {
    return CompletableFuture.runAsync(work, task -> new Thread(task).start());
  }

  /** Waits, and throws what the other thread threw. */
  static <T> T join(CompletableFuture<T> work) {
    try {
      return work.orTimeout(3, TimeUnit.MINUTES).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof UsherException cause ? cause : e;
    }
  }
}
