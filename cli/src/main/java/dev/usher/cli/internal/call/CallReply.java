package dev.usher.cli.internal.call;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.List;

/**
 * The server's answer.
 *
 * @param text a result; or an error, which starts with its code
 * @param png in Base64, or empty
 * @param warning for stderr, or empty
 * @param options for {@link Kind#RESTART}, those of the next server
 */
record CallReply(Kind kind, String text, String png, String warning, List<String> options) {
  enum Kind {
    RESULT,
    ERROR,
    /** Nothing was run. The server is ending, and the command should start another. */
    RESTART
  }

  static CallReply of(Kind kind, String text) {
    return new CallReply(kind, text, "", "", List.of());
  }

  static CallReply readFrom(SocketChannel socket) throws IOException {
    List<List<String>> rows = CallWire.read(socket);
    List<String> head = rows.get(0);
    return new CallReply(
        Kind.valueOf(head.get(0)), head.get(1), head.get(2), head.get(3), rows.get(1));
  }

  void writeTo(SocketChannel socket) throws IOException {
    CallWire.write(socket, List.of(List.of(kind.name(), text, png, warning), options));
  }

  @Override
  public String toString() {
    return kind.name();
  }
}
