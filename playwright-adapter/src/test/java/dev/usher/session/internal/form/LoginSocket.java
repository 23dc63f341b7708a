package dev.usher.session.internal.form;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;

/** A WebSocket server that answers each short text with another. */
final class LoginSocket implements AutoCloseable {
  final List<String> messages = new CopyOnWriteArrayList<>();
  private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final UnaryOperator<String> answer;

  LoginSocket(UnaryOperator<String> answer) throws IOException {
    this.answer = answer;
    threads.submit(
        () -> {
          while (true) {
            Socket client = server.accept();
            threads.submit(() -> serve(client));
          }
        });
  }

  String url() {
    return "ws://127.0.0.1:" + server.getLocalPort();
  }

  private Void serve(Socket client) throws IOException, NoSuchAlgorithmException {
    try (client) {
      DataInputStream in = new DataInputStream(client.getInputStream());
      OutputStream out = client.getOutputStream();
      StringBuilder head = new StringBuilder();
      while (head.indexOf("\r\n\r\n") < 0) {
        head.append((char) in.readByte());
      }
      String key = head.toString().split("Sec-WebSocket-Key: |\r\nSec-WebSocket-Ext")[1].strip();
      byte[] proof =
          MessageDigest.getInstance("SHA-1")
              .digest((key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").getBytes(UTF_8));
      out.write(
          "HTTP/1.1 101 \r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n"
              .formatted(Base64.getEncoder().encodeToString(proof))
              .getBytes(UTF_8));
      while (in.readUnsignedByte() == 0x81) {
        int length = in.readByte() & 0x7f;
        byte[] mask = in.readNBytes(4);
        byte[] text = in.readNBytes(length);
        for (int at = 0; at < length; at++) {
          text[at] ^= mask[at % 4];
        }
        String message = new String(text, UTF_8);
        messages.add(message);
        byte[] reply = answer.apply(message).getBytes(UTF_8);
        out.write(new byte[] {(byte) 0x81, (byte) reply.length});
        out.write(reply);
      }
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    server.close();
    threads.shutdownNow();
  }
}
