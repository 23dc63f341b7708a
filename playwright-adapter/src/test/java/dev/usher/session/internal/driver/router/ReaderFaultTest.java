package dev.usher.session.internal.driver.router;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import dev.usher.session.internal.concurrent.Futures;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReaderFaultTest {
  @Test
  void whatEndedTheReaderIsTheCauseOfCallsUnderWayAndLater() {
    Wire silent = message -> {};
    Router router = new Router(silent);
    var underWay = router.root.call("initialize", new JsonObject());

    Error fault = new NoSuchMethodError("JsonReader.peek()");
    router.fault = fault;
    router.lost(silent, "The driver could not be read.");

    for (var call : List.of(underWay, router.root.call("initialize", new JsonObject()))) {
      assertThatThrownBy(() -> Futures.await(call, Duration.ofMinutes(1), "starting"))
          .hasMessageContaining("could not be read")
          .hasCause(fault);
    }
  }
}
