package dev.usher.gateway.internal.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class FailedAttemptsTest {
  private final AtomicLong nanos = new AtomicLong();
  private final FailedAttempts guesses = new FailedAttempts(nanos::get);

  @Test
  void rightGuessesCostNothingAndBuyNothing() {
    for (int i = 0; i < FailedAttempts.MOST; i++) {
      assertThat(guesses.attempt("a", () -> "right")).isEqualTo("right");
      assertThatThrownBy(() -> guesses.attempt("a", FailedAttemptsTest::wrong)).hasMessage("wrong");
    }
    assertThatThrownBy(() -> guesses.attempt("a", () -> "right")).hasMessageContaining("Too many");

    nanos.addAndGet(FailedAttempts.WINDOW.toNanos());
    assertThat(guesses.attempt("a", () -> "right")).isEqualTo("right");
  }

  private static String wrong() {
    throw new RelayRefusal(404, "wrong");
  }
}
