package dev.usher.cli.internal.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;

/** A message on the socket is rows of text. JSON would cost the command more than all else. */
final class CallWire {
  private CallWire() {}

  static void write(SocketChannel socket, List<List<String>> rows) throws IOException {
    var out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(socket)));
    out.writeInt(rows.size());
    for (List<String> row : rows) {
      out.writeInt(row.size());
      for (String text : row) {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
      }
    }
    out.flush();
  }

  static List<List<String>> read(SocketChannel socket) throws IOException {
    var in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(socket)));
    List<List<String>> rows = new ArrayList<>();
    for (int rowsLeft = in.readInt(); rowsLeft > 0; rowsLeft--) {
      List<String> row = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        row.add(new String(bytes, UTF_8));
      }
      rows.add(row);
    }
    return rows;
  }
}
