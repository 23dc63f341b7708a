package dev.usher.gateway.internal.takeover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs its seeds in every build. {@code scripts/fuzz} searches on from them. */
class ViewerMessageFuzzTest {
  static Stream<byte[]> seeds() {
    return """
        {"type":"hello","token":"a","passcode":"b","ticket":null}
        {"type":"pointer","action":"down","x":1,"y":2,"button":0,"clicks":1,"modifiers":0,"scene":"s","serial":1}
        {"type":"key","action":"up","key":"a","code":"KeyA","keyCode":65,"modifiers":8}
        {"type":"fill","entries":[{"id":"1","value":"v"}]}
        {"type":"resize","width":390,"height":700,"scale":2}"""
        .lines()
        .map(seed -> seed.getBytes(UTF_8));
  }

  @MethodSource("seeds")
  @FuzzTest
  void fuzz(byte[] bytes) {
    aMessageIsReadOrRefusedWithoutBeingQuoted(bytes);
  }

  @MethodSource("seeds")
  @ParameterizedTest(name = "seed {index}")
  void aMessageIsReadOrRefusedWithoutBeingQuoted(byte[] bytes) {
    try {
      Incoming message = Incoming.parse(new String(bytes, UTF_8));
      message.serial();
      assertThat(message.type().equals("hello") ? message.credentials() : message.input())
          .isNotNull();
    } catch (BadViewerMessage e) {
      assertThat(e.getMessage()).matches("not JSON|bad [a-zA-Z]{1,12}");
    }
  }
}
