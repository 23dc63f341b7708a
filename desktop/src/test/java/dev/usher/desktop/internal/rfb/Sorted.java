package dev.usher.desktop.internal.rfb;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;

/** A filter, and what came out of it. */
final class Sorted implements ClientFilter.Output {
  static final byte[] GREETING = "RFB 003.008\n\1\0".getBytes(StandardCharsets.US_ASCII);

  final ClientFilter filter = new ClientFilter(this);
  final List<String> messages = new ArrayList<>();

  static Sorted afterGreeting() throws IOException {
    Sorted sorted = new Sorted();
    sorted.filter.accept(ByteBuffer.wrap(GREETING));
    sorted.messages.clear();
    return sorted;
  }

  Sorted feed(byte[] bytes, Random cuts) throws IOException {
    for (int at = 0; at < bytes.length; ) {
      int count = Math.min(1 + cuts.nextInt(24), bytes.length - at);
      filter.accept(ByteBuffer.wrap(bytes, at, count));
      at += count;
    }
    return this;
  }

  /**
   * What must hold for any bytes: the cuts change nothing, and what a watcher gets through to the
   * server holds no input when it is read again as one stream.
   */
  static void checkAnyBytes(byte[] bytes, long cuts) {
    List<String> sorted = sortUntilRefused(bytes, cuts);
    assertThat(sortUntilRefused(bytes, cuts + 1)).isEqualTo(sorted);

    List<String> passed = sorted.stream().filter(m -> m.startsWith("harmless")).toList();
    assertThat(passed).allMatch(message -> message.matches("harmless (00|02|03|96|f8).*"));
    byte[] stream = HexFormat.of().parseHex(String.join("", passed).replace("harmless ", ""));
    assertThat(sortUntilRefused(stream, cuts)).isEqualTo(passed);
  }

  private static List<String> sortUntilRefused(byte[] bytes, long cuts) {
    Sorted sorted = new Sorted();
    try {
      sorted = afterGreeting();
      sorted.feed(bytes, new Random(cuts));
    } catch (IOException refused) {
      assertThat(refused).hasMessageStartingWith("A viewer sent");
    }
    return sorted.messages;
  }

  @Override
  public void harmless(byte[] message) {
    messages.add("harmless " + HexFormat.of().formatHex(message));
  }

  @Override
  public void input(byte[] message) {
    messages.add("input " + HexFormat.of().formatHex(message));
  }
}
