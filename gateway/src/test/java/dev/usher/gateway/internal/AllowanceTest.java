package dev.usher.gateway.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AllowanceTest {
  private final AtomicLong now = new AtomicLong();
  private final Allowance allowance = new Allowance(5, 2, now::get);

  @Test
  void refillsAtItsRateAndNeverBeyondItsBurst() {
    assertThat(granted()).isEqualTo(5);
    now.addAndGet(Duration.ofMillis(1100).toNanos());
    assertThat(granted()).isEqualTo(2);
    now.addAndGet(Duration.ofDays(1).toNanos());
    assertThat(granted()).isEqualTo(5);
  }

  private long granted() {
    return IntStream.range(0, 100).filter(attempt -> allowance.take()).count();
  }
}
