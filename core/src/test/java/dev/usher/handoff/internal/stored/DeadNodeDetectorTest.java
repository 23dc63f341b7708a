package dev.usher.handoff.internal.stored;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class DeadNodeDetectorTest {
  @Test
  void onlyTenSilentSweepsInARowCondemn() {
    DeadNodeDetector suspects = new DeadNodeDetector();
    silentNineTimes(suspects);
    suspects.acquit();
    silentNineTimes(suspects);
    suspects.confirm(List.of());
    silentNineTimes(suspects);

    assertThat(suspects.confirm(List.of("a", "b"))).containsExactly("a");
  }

  private static void silentNineTimes(DeadNodeDetector suspects) {
    for (int sweep = 0; sweep < 9; sweep++) {
      assertThat(suspects.confirm(List.of("a"))).isEmpty();
    }
  }
}
