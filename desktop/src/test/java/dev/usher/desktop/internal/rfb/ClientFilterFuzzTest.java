package dev.usher.desktop.internal.rfb;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs its seeds in every build. {@code scripts/fuzz} searches on from them. */
class ClientFilterFuzzTest {
  static Stream<byte[]> seeds() {
    return Stream.of(
            "0401000000000061" + "03000000000005000320" + "050100100020",
            "02000002fffffec400000007" + "f80000000000000102abcd",
            "06000000000000026869" + "ff0000010000ffe30000001d" + "060000007fffffff")
        .map(HexFormat.of()::parseHex);
  }

  @MethodSource("seeds")
  @FuzzTest
  void fuzz(byte[] bytes) {
    noStreamPassesInputAsHarmless(bytes);
  }

  @MethodSource("seeds")
  @ParameterizedTest(name = "seed {index}")
  void noStreamPassesInputAsHarmless(byte[] bytes) {
    if (bytes != null) {
      Sorted.checkAnyBytes(bytes, bytes.length);
    }
  }
}
