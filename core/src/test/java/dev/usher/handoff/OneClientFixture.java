package dev.usher.handoff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.handoff.internal.view.Input;
import dev.usher.store.Store;
import dev.usher.testing.MovableClock;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** One client and one surface, on a store whose clock moves. */
abstract class OneClientFixture {
  static final Input CLICK = new Input.Pointer(Input.Action.DOWN, 1, 1, 0, 1, 0);

  final MovableClock clock = new MovableClock();
  final FakeSurface surface = new FakeSurface();
  @TempDir Path folder;
  HandoffRig rig;
  HandoffClient people;

  @BeforeEach
  void open() {
    rig = new HandoffRig(Store.builder().folder(folder).clock(clock).open());
    people = rig.client();
  }

  @AfterEach
  void close() {
    rig.close();
    assertThat(surface.violations).isEmpty();
  }

  Handoff ask() {
    return people.takeover(surface, "Pay for the order");
  }
}
