package dev.usher.desktop.internal.rfb;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs its seeds in every build, and fuzzes when {@code JAZZER_FUZZ=1} is set. */
class ClientFilterFuzzTest {
  static Stream<byte[]> seeds() {
    return Stream.of(
            "0401000000000061" + "03000000000005000320" + "050100100020",
            "02000002fffffec400000007" + "f80000000000000102abcd",
            "06000000000000026869" + "ff0000010000ffe30000001d" + "060000007fffffff")
        .map(HexFormat.of()::parseHex);
  }

  @MethodSource("seeds")
  @FuzzTest(maxDuration = "30s")
  void noStreamPassesInputAsHarmless(byte[] bytes) {
    if (bytes != null) {
      Sorted.checkAnyBytes(bytes, bytes.length);
    }
  }
}
