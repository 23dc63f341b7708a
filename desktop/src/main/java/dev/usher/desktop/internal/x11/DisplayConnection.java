package dev.usher.desktop.internal.x11;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.usher.desktop.internal.host.Run;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A short-lived client of a desktop's X server, for the few requests of the core protocol that no
 * program on the desktop makes for us. For one thread. Whatever it waits for comes within a limit,
 * counted from when it was opened, or the call fails.
 */
public final class DisplayConnection implements AutoCloseable {
  private static final Duration LIMIT = Duration.ofSeconds(15);

  private static final int CHANGE_WINDOW_ATTRIBUTES = 2;
  private static final int INTERN_ATOM = 16;
  private static final int GET_PROPERTY = 20;
  private static final int SET_SELECTION_OWNER = 22;
  private static final int SEND_EVENT = 25;
  private static final int GET_INPUT_FOCUS = 43;
  private static final int CHANGE_KEYBOARD_MAPPING = 100;
  private static final int GET_KEYBOARD_MAPPING = 101;

  private static final int ERROR = 0;
  private static final int REPLY = 1;
  private static final int DESTROY_NOTIFY = 17;
  private static final int CLIENT_MESSAGE = 33;
  private static final int EVENT_MASK = 1 << 11;
  private static final int STRUCTURE_NOTIFY = 1 << 17;
  private static final int SUBSTRUCTURE_NOTIFY = 1 << 19;
  private static final int PACKET = 32;

  private long deadline = System.nanoTime() + LIMIT.toNanos();
  private final SocketChannel server;
  private final Selector readable;
  private int root;
  private int firstKey;
  private int lastKey;
  private short sequence;

  private DisplayConnection(Run run) throws IOException {
    String socket = "/tmp/.X11-unix/X" + run.display().substring(1);
    server = SocketChannel.open(UnixDomainSocketAddress.of(socket));
    readable = Selector.open();
    server.configureBlocking(false).register(readable, SelectionKey.OP_READ);
  }

  public static DisplayConnection open(Run run) throws IOException {
    byte[] authority = Files.readAllBytes(run.authority());
    DisplayConnection display = new DisplayConnection(run);
    try {
      display.greet(Arrays.copyOfRange(authority, authority.length - 16, authority.length));
      return display;
    } catch (IOException e) {
      display.close();
      throw e;
    }
  }

  private void greet(byte[] cookie) throws IOException {
    byte[] scheme = "MIT-MAGIC-COOKIE-1".getBytes(US_ASCII);
    ByteBuffer hello = ByteBuffer.allocate(48).put(0, (byte) 'B').putShort(2, (short) 11);
    hello.putShort(6, (short) scheme.length).putShort(8, (short) cookie.length);
    server.write(hello.put(12, scheme).put(32, cookie));
    ByteBuffer head = read(8);
    if (head.get(0) != REPLY) {
      throw new ProtocolException("The X server refused the connection");
    }
    ByteBuffer setup = read(4 * Short.toUnsignedInt(head.getShort(6)));
    firstKey = Byte.toUnsignedInt(setup.get(26));
    lastKey = Byte.toUnsignedInt(setup.get(27));
    root = setup.getInt(32 + 4 * words(setup.getShort(16)) + 8 * setup.get(21));
  }

  /** The keysyms of each key, by its key code. */
  int[][] keyboard() throws IOException {
    int count = lastKey - firstKey + 1;
    ByteBuffer reply = ask(GET_KEYBOARD_MAPPING, firstKey << 24 | count << 16);
    IntBuffer keysyms = reply.position(PACKET).asIntBuffer();
    int[][] keys = new int[lastKey + 1][reply.get(1)];
    for (int code = firstKey; code <= lastKey; code++) {
      keysyms.get(keys[code]);
    }
    return keys;
  }

  /** Has a key give this keysym, with or without Shift; 0 empties it. */
  void assign(int code, int keysym) throws IOException {
    tell(CHANGE_KEYBOARD_MAPPING, 1, code << 24 | 2 << 16, keysym, keysym);
  }

  /** Returns once the server has dealt with all that it was sent before. */
  void roundTrip() throws IOException {
    ask(GET_INPUT_FOCUS);
  }

  /**
   * Waits until the program with the focus has read every key that was sent to it.
   *
   * @return false, at once, if it is not one that answers a window manager's ping
   */
  boolean pingActiveWindow() throws IOException {
    int window = property(root, atom("_NET_ACTIVE_WINDOW")).findFirst().orElse(0);
    int protocols = atom("WM_PROTOCOLS");
    int ping = atom("_NET_WM_PING");
    if (window == 0) {
      return false;
    }
    tell(CHANGE_WINDOW_ATTRIBUTES, 0, root, EVENT_MASK, SUBSTRUCTURE_NOTIFY);
    tell(CHANGE_WINDOW_ATTRIBUTES, 0, window, EVENT_MASK, STRUCTURE_NOTIFY);
    if (property(window, protocols).noneMatch(each -> each == ping)) {
      return false;
    }
    int stamp = (int) deadline;
    int header = CLIENT_MESSAGE << 24 | Integer.SIZE << 16;
    tell(SEND_EVENT, 0, window, 0, header, window, protocols, ping, stamp, window, 0, 0);
    next(
        event ->
            switch (event.get(0) & 0x7F) {
              case CLIENT_MESSAGE -> event.getInt(12) == ping && event.getInt(16) == stamp;
              case DESTROY_NOTIFY -> event.getInt(8) == window;
              default -> false;
            });
    return true;
  }

  /** Empties the clipboard, and the selection that a middle click pastes. */
  public void clearSelections() throws IOException {
    try {
      // A program that has yet to act on Ctrl+C would fill the clipboard afterwards.
      pingActiveWindow();
    } catch (SocketTimeoutException stalled) {
      deadline = System.nanoTime() + LIMIT.toNanos();
    }
    tell(SET_SELECTION_OWNER, 0, 0, atom("CLIPBOARD"), 0);
    tell(SET_SELECTION_OWNER, 0, 0, atom("PRIMARY"), 0);
    roundTrip();
  }

  private int atom(String name) throws IOException {
    int[] request = new int[1 + words(name.length())];
    request[0] = name.length() << 16;
    byte[] padded = Arrays.copyOf(name.getBytes(US_ASCII), 4 * words(name.length()));
    ByteBuffer.wrap(padded).asIntBuffer().get(request, 1, request.length - 1);
    return ask(INTERN_ATOM, request).getInt(8);
  }

  /** A property's 32-bit values. A window that has gone has none. */
  private IntStream property(int window, int name) throws IOException {
    IntBuffer values = ask(GET_PROPERTY, window, name, 0, 0, 64).position(PACKET).asIntBuffer();
    return IntStream.range(0, values.remaining()).map(values::get);
  }

  /** The reply, or the error, which has no data after its first 32 bytes. */
  private ByteBuffer ask(int opcode, int... words) throws IOException {
    tell(opcode, 0, words);
    return next(
        packet ->
            (packet.get(0) == REPLY || packet.get(0) == ERROR) && packet.getShort(2) == sequence);
  }

  private void tell(int opcode, int detail, int... words) throws IOException {
    ByteBuffer request = ByteBuffer.allocate(4 + 4 * words.length);
    request.asIntBuffer().put(opcode << 24 | detail << 16 | (1 + words.length)).put(words);
    sequence++;
    if (server.write(request) < request.capacity()) {
      throw new IOException("The X server is not reading");
    }
  }

  private ByteBuffer next(Predicate<ByteBuffer> wanted) throws IOException {
    while (true) {
      ByteBuffer packet = read(PACKET);
      if (packet.get(0) == REPLY) {
        ByteBuffer data = read(4 * packet.getInt(4));
        packet = ByteBuffer.allocate(PACKET + data.remaining()).put(packet).put(data);
      }
      if (wanted.test(packet)) {
        return packet;
      }
    }
  }

  private ByteBuffer read(int bytes) throws IOException {
    ByteBuffer into = ByteBuffer.allocate(bytes);
    while (into.hasRemaining()) {
      int count = server.read(into);
      long millisLeft = Duration.ofNanos(deadline - System.nanoTime()).toMillis();
      if (count < 0) {
        throw new EOFException("The X server has gone");
      } else if (count == 0 && millisLeft <= 0) {
        throw new SocketTimeoutException("The program with the focus is not responding");
      } else if (count == 0) {
        readable.select(key -> {}, millisLeft);
      }
    }
    return into.flip();
  }

  private static int words(int bytes) {
    return (bytes + 3) / 4;
  }

  @Override
  public void close() throws IOException {
    try (readable) {
      server.close();
    }
  }
}
