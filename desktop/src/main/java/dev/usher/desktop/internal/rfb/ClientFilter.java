package dev.usher.desktop.internal.rfb;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Cuts what a viewer sends into whole RFB messages, and sorts them into those that only affect the
 * viewer's own picture and those that are input. Nothing passes that it does not understand, since
 * the server might read the bytes after it differently.
 */
public final class ClientFilter {
  /** The longest message, which bounds what one viewer can make this hold. */
  public static final int MAX_MESSAGE = 64 * 1024;

  static final int KEY = 4;
  static final int POINTER = 5;
  static final int QEMU = 255;
  static final byte[] VERSION = "RFB 003.008\n".getBytes(US_ASCII);
  static final byte NO_SECURITY = 1;
  static final byte SHARED = 1;

  private static final int SET_PIXEL_FORMAT = 0;
  private static final int SET_ENCODINGS = 2;
  private static final int UPDATE_REQUEST = 3;
  private static final int CLIPBOARD = 6;
  private static final int CONTINUOUS_UPDATES = 150;
  private static final int FENCE = 248;
  private static final int RESIZE = 251;
  private static final int EXTENDED_MOUSE_BUTTONS = -316;
  private static final int EXTENDED_CLIPBOARD = 0xC0A1E5CE;

  /** Where whole messages go. */
  public interface Output {
    /** A message that any viewer may send. */
    void harmless(byte[] message) throws IOException;

    /** A key, pointer, clipboard or resize message, which only the lease's holder may send. */
    void input(byte[] message) throws IOException;
  }

  private enum Phase {
    VERSION,
    SECURITY,
    INIT,
    MESSAGES,
    BROKEN
  }

  private final Output output;
  private final ByteBuffer held = ByteBuffer.allocate(MAX_MESSAGE);
  private Phase phase = Phase.VERSION;

  public ClientFilter(Output output) {
    this.output = output;
  }

  /** Takes the next bytes. After a {@link ProtocolException} nothing more passes. */
  public void accept(ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      int count = Math.min(knownLength() - held.position(), bytes.remaining());
      held.put(bytes.slice().limit(count));
      bytes.position(bytes.position() + count);
      if (held.position() == knownLength()) {
        byte[] message = Arrays.copyOf(held.array(), held.position());
        held.clear();
        pass(message);
      }
    }
  }

  /** How long the message in hand is, as far as the bytes so far tell. */
  private int knownLength() throws ProtocolException {
    long length =
        switch (phase) {
          case VERSION -> VERSION.length;
          case SECURITY, INIT -> 1;
          case MESSAGES -> held.position() == 0 ? 1 : messageLength();
          case BROKEN -> throw broken("more bytes after a breach");
        };
    if (length > MAX_MESSAGE) {
      throw broken("a message of " + length + " bytes");
    }
    return (int) length;
  }

  private long messageLength() throws ProtocolException {
    return switch (unsigned(0, 1)) {
      case SET_PIXEL_FORMAT -> 20;
      case SET_ENCODINGS -> withCount(4, 2, 2, 4);
      case UPDATE_REQUEST, CONTINUOUS_UPDATES -> 10;
      case KEY -> 8;
      case POINTER -> 6;
      // A negative length, the extended form, reads as a huge one and is refused with those.
      case CLIPBOARD -> held.position() < 8 ? 8 : 8 + Integer.toUnsignedLong(held.getInt(4));
      case FENCE -> withCount(9, 8, 1, 1);
      case RESIZE -> withCount(8, 6, 1, 16);
      case QEMU -> qemuLength();
      default -> throw broken("message type " + unsigned(0, 1));
    };
  }

  private int qemuLength() throws ProtocolException {
    if (held.position() < 2) {
      return 2;
    }
    if (unsigned(1, 1) != 0) {
      throw broken("QEMU message type " + unsigned(1, 1));
    }
    return 12;
  }

  private int withCount(int header, int countAt, int countBytes, int bytesEach) {
    return held.position() < header ? header : header + unsigned(countAt, countBytes) * bytesEach;
  }

  private int unsigned(int at, int bytes) {
    return bytes == 1 ? Byte.toUnsignedInt(held.get(at)) : Short.toUnsignedInt(held.getShort(at));
  }

  private void pass(byte[] message) throws IOException {
    switch (phase) {
      case VERSION -> handshake(message, VERSION, Phase.SECURITY);
      case SECURITY -> handshake(message, new byte[] {NO_SECURITY}, Phase.INIT);
      case INIT -> {
        // A viewer that asked for the desktop to itself would have the others cut off.
        phase = Phase.MESSAGES;
        output.harmless(new byte[] {SHARED});
      }
      case MESSAGES, BROKEN -> sort(message);
    }
  }

  private void handshake(byte[] message, byte[] expected, Phase next) throws IOException {
    if (!Arrays.equals(message, expected)) {
      throw broken("a handshake other than version 3.8 without security");
    }
    phase = next;
    output.harmless(message);
  }

  private void sort(byte[] message) throws IOException {
    switch (Byte.toUnsignedInt(message[0])) {
      case SET_ENCODINGS -> output.harmless(withoutReframing(message));
      case SET_PIXEL_FORMAT, UPDATE_REQUEST, CONTINUOUS_UPDATES, FENCE -> output.harmless(message);
      default -> output.input(message);
    }
  }

  /** Leaves out the extensions that would change the length of later messages. */
  private static byte[] withoutReframing(byte[] setEncodings) {
    ByteBuffer asked = ByteBuffer.wrap(setEncodings).position(4);
    ByteBuffer kept =
        ByteBuffer.allocate(setEncodings.length).put((byte) SET_ENCODINGS).position(4);
    while (asked.hasRemaining()) {
      int encoding = asked.getInt();
      if (encoding != EXTENDED_MOUSE_BUTTONS && encoding != EXTENDED_CLIPBOARD) {
        kept.putInt(encoding);
      }
    }
    kept.putShort(2, (short) (kept.position() / 4 - 1));
    return Arrays.copyOf(kept.array(), kept.position());
  }

  private ProtocolException broken(String what) {
    phase = Phase.BROKEN;
    return new ProtocolException("A viewer sent " + what);
  }
}
