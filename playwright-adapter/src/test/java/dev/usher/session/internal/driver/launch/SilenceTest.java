package dev.usher.session.internal.driver.launch;

import static dev.usher.session.internal.driver.router.DriverRig.assertFails;
import static dev.usher.session.internal.driver.router.DriverRig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.ErrorCode;
import dev.usher.session.internal.driver.router.ConnectionSettings;
import dev.usher.session.internal.driver.router.DriverRig;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A process that is stopped closes no pipe, so only a heartbeat can notice it. */
@Tag("router")
class SilenceTest {
  @RegisterExtension
  static final DriverRig RIG =
      new DriverRig(new ConnectionSettings(32 << 20, 32 << 20, Duration.ofSeconds(8), Map.of()));

  @ParameterizedTest
  @ValueSource(strings = {"browser", "driver"})
  void oneThatStopsAnsweringIsEndedAndReplaced(String which) throws Exception {
    DriverRig.Agent agent = RIG.open("");
    ProcessHandle driver = RIG.driver.start().process().handle();
    // The program that the driver starts may be a script, with the browser as its child.
    List<ProcessHandle> stopped =
        which.equals("driver") ? List.of(driver) : driver.descendants().toList();

    for (ProcessHandle process : stopped) {
      new ProcessBuilder("sh", "-c", "kill -STOP " + process.pid()).start().waitFor();
    }

    assertFails(
        ErrorCode.BROWSER_UNAVAILABLE,
        which + " stopped answering",
        () -> agent.page().evaluate("1"));
    eventually(() -> stopped.stream().noneMatch(ProcessHandle::isAlive));
    assertThat(RIG.open("<title>Again</title>").page().title()).isEqualTo("Again");
  }
}
