package dev.usher.handoff.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SuspectsTest {
  @Test
  void onlyTenSilentSweepsInARowCondemn() {
    Suspects suspects = new Suspects();
    silentNineTimes(suspects);
    suspects.acquit();
    silentNineTimes(suspects);
    suspects.confirm(List.of());
    silentNineTimes(suspects);

    assertThat(suspects.confirm(List.of("a", "b"))).containsExactly("a");
  }

  private static void silentNineTimes(Suspects suspects) {
    for (int sweep = 0; sweep < 9; sweep++) {
      assertThat(suspects.confirm(List.of("a"))).isEmpty();
    }
  }
}
