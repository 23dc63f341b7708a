package dev.usher.desktop.internal.rfb;

import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The keys and buttons that one viewer holds down, each with the message that lets it go. */
final class HeldInput {
  private static final int MAX_HELD = 64;
  private static final Long BUTTONS = -1L;

  private final Map<Long, byte[]> releases = new LinkedHashMap<>();

  /** Notes a message that is about to reach the server. */
  void note(byte[] message) throws ProtocolException {
    ByteBuffer fields = ByteBuffer.wrap(message);
    switch (Byte.toUnsignedInt(message[0])) {
      case ClientFilter.KEY -> track(Integer.toUnsignedLong(fields.getInt(4)), message, 1, 2);
      // Such a key is known by its scan code, whatever symbol comes with it.
      case ClientFilter.QEMU ->
          track(1L << 32 | Integer.toUnsignedLong(fields.getInt(8)), message, 2, 4);
      case ClientFilter.POINTER -> track(BUTTONS, message, 1, 2);
      default -> {}
    }
    if (releases.size() > MAX_HELD) {
      throw new ProtocolException("A viewer held more than " + MAX_HELD + " keys");
    }
  }

  /** The message is a press if any byte from {@code from} up to {@code to} is set. */
  private void track(Long what, byte[] message, int from, int to) {
    byte[] release = message.clone();
    boolean pressed = false;
    for (int i = from; i < to; i++) {
      pressed |= release[i] != 0;
      release[i] = 0;
    }
    if (pressed) {
      releases.put(what, release);
    } else {
      releases.remove(what);
    }
  }

  List<byte[]> takeReleases() {
    List<byte[]> all = new ArrayList<>(releases.values());
    releases.clear();
    return all;
  }
}
