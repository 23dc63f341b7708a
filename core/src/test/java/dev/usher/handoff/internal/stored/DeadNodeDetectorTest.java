package dev.usher.handoff.internal.stored;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DeadNodeDetectorTest {
  @Test
  void aSilentProcessIsGivenLongerAfterAnOutageOfTheStore() {
    DeadNodeDetector detector = new DeadNodeDetector();
    assertThat(sweepsToCondemn(detector)).isEqualTo(10);

    detector.acquit();

    assertThat(sweepsToCondemn(detector)).isEqualTo(30);
  }

  private static long sweepsToCondemn(DeadNodeDetector detector) {
    return 1
        + Stream.generate(() -> detector.confirm(List.of("node"))).takeWhile(List::isEmpty).count();
  }
}
