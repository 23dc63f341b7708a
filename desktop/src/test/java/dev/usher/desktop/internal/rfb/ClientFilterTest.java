package dev.usher.desktop.internal.rfb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClientFilterTest {
  private static final HexFormat HEX = HexFormat.of();

  private static Arbitrary<String> hex(int bytes) {
    return Arbitraries.bytes().array(byte[].class).ofSize(bytes).map(HEX::formatHex);
  }

  private static Arbitrary<String> counted(String format, int bytesEach) {
    return Arbitraries.integers()
        .between(0, 9)
        .flatMap(count -> hex(count * bytesEach).map(body -> format.formatted(count) + body));
  }

  /** Each message, marked as the filter should sort it. */
  @Provide
  Arbitrary<List<String>> messages() {
    Arbitrary<String> harmless =
        Arbitraries.oneOf(
            hex(19).map("00"::concat),
            Arbitraries.of("02000000", "020000020000000700000001"),
            hex(9).map("03"::concat),
            hex(9).map("96"::concat),
            counted("f800000000000001%02x", 1));
    Arbitrary<String> input =
        Arbitraries.oneOf(
            hex(7).map("04"::concat),
            hex(5).map("05"::concat),
            counted("06000000%08x", 1),
            counted("fb0005000320%02x00", 16),
            hex(10).map("ff00"::concat));
    return Arbitraries.oneOf(harmless.map("harmless "::concat), input.map("input "::concat))
        .list()
        .ofMaxSize(30);
  }

  @Property(seed = "7", tries = 300)
  void messagesAreSortedWholeHoweverTheyAreCut(
      @ForAll("messages") List<String> messages, @ForAll long cuts) throws IOException {
    String stream = messages.stream().map(m -> m.split(" ")[1]).collect(Collectors.joining());

    assertThat(Sorted.afterGreeting().feed(HEX.parseHex(stream), new Random(cuts)).messages)
        .isEqualTo(messages);
  }

  @Property(seed = "11", tries = 1000)
  void noBytesAtAllPassInputAsHarmless(@ForAll byte[] bytes, @ForAll long cuts) {
    Sorted.checkAnyBytes(bytes, cuts);
  }

  @Test
  void theSharedFlagIsForced() throws IOException {
    Sorted sorted = new Sorted().feed(Sorted.GREETING, new Random(1));

    assertThat(Sorted.GREETING[Sorted.GREETING.length - 1]).isZero();
    assertThat(sorted.messages).last().isEqualTo("harmless 01");
  }

  @Test
  void extensionsThatChangeTheLengthOfMessagesAreNotNegotiated() throws IOException {
    byte[] asked = HEX.parseHex("02000003" + "fffffec4" + "00000007" + "c0a1e5ce");

    assertThat(Sorted.afterGreeting().feed(asked, new Random(1)).messages)
        .containsExactly("harmless 0200000100000007");
  }

  @ParameterizedTest
  @ValueSource(strings = {"01", "fa", "ff01", "0200ffff", "060000007fffffff", "06000000fffffffc"})
  void anUnknownOrOversizedMessageEndsTheStream(String start) throws IOException {
    Sorted sorted = Sorted.afterGreeting();

    assertThatThrownBy(() -> sorted.feed(HEX.parseHex(start), new Random(1)))
        .isInstanceOf(ProtocolException.class);
    assertThatThrownBy(() -> sorted.feed(new byte[20], new Random(1)))
        .isInstanceOf(ProtocolException.class);
    assertThat(sorted.messages).isEmpty();
  }

  @Test
  void aDeclaredClipboardOfTwoGigabytesCostsNoMemory() throws IOException {
    ClientFilter filter = Sorted.afterGreeting().filter;
    ByteBuffer declared = ByteBuffer.wrap(HEX.parseHex("060000007fffffff"));
    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    long before = thread.getCurrentThreadAllocatedBytes();
    assertThatThrownBy(() -> filter.accept(declared)).isInstanceOf(ProtocolException.class);

    assertThat(thread.getCurrentThreadAllocatedBytes() - before).isLessThan(5_000_000);
  }

  @Test
  void whateverIsStillDownIsReleased() throws ProtocolException {
    HeldInput held = new HeldInput();
    for (String message :
        List.of(
            "040100000000ffe1",
            "0401000000000061",
            "0400000000000061",
            "ff0000010000ffe30000001d",
            "050100100020")) {
      held.note(HEX.parseHex(message));
    }

    assertThat(held.takeReleases())
        .map(HEX::formatHex)
        .containsExactly("040000000000ffe1", "ff0000000000ffe30000001d", "050000100020");
    assertThat(held.takeReleases()).isEmpty();
  }
}
