package dev.usher.handoff.internal.lease;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.handoff.internal.lease.Lease.Move;
import dev.usher.handoff.internal.lease.Lease.State;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeaseTest {
  /** Columns are the moves in order: ask, take, drop, hand back, decline, withdraw, release. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          AGENT       | bob | WAITING -     -           -     -     -     -
          WAITING     | bob | -       HUMAN -           -     AGENT AGENT AGENT
          HUMAN       | ann | -       -     INTERRUPTED AGENT AGENT -     AGENT
          HUMAN       | bob | -       HUMAN -           -     -     -     AGENT
          INTERRUPTED | bob | -       HUMAN -           -     -     -     AGENT
          """)
  void movesFollowTheTable(State state, String viewer, String expected) {
    Lease lease = new Lease(state, 7, state == State.HUMAN ? "ann" : null);

    List<String> actual = new ArrayList<>();
    for (Move move : Move.values()) {
      Lease next = lease.after(move, viewer).orElse(null);
      actual.add(next == null ? "-" : next.state().name());
      if (next != null) {
        assertThat(next.epoch()).isEqualTo(8);
        assertThat(next.holder()).isEqualTo(next.state() == State.HUMAN ? viewer : null);
      }
    }

    assertThat(actual).containsExactly(expected.split(" +"));
  }
}
