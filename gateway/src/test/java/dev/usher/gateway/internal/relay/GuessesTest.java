package dev.usher.gateway.internal.relay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class GuessesTest {
  private final AtomicLong nanos = new AtomicLong();
  private final Guesses guesses = new Guesses(nanos::get);

  @Test
  void rightGuessesCostNothingAndBuyNothing() {
    for (int i = 0; i < Guesses.MOST; i++) {
      assertThat(guesses.attempt("a", () -> "right")).isEqualTo("right");
      assertThatThrownBy(() -> guesses.attempt("a", GuessesTest::wrong)).hasMessage("wrong");
    }
    assertThatThrownBy(() -> guesses.attempt("a", () -> "right")).hasMessageContaining("Too many");

    nanos.addAndGet(Guesses.WINDOW.toNanos());
    assertThat(guesses.attempt("a", () -> "right")).isEqualTo("right");
  }

  private static String wrong() {
    throw new Refusal(404, "wrong");
  }
}
