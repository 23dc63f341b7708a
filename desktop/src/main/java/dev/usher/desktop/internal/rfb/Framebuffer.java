package dev.usher.desktop.internal.rfb;

import java.awt.image.BufferedImage;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.ProtocolException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Reads the whole screen once, uncompressed, over the VNC server's own socket. */
public final class Framebuffer {
  private static final int LIMIT_SECONDS = 20;
  private static final int UPDATE = 0;
  private static final int BELL = 2;
  private static final int RAW = 0;

  /** SetPixelFormat: 32 bits, big-endian, as Java's 0xRRGGBB. */
  private static final byte[] AS_JAVA_PIXELS = {
    0, 0, 0, 0, 32, 24, 1, 1, 0, -1, 0, -1, 0, -1, 16, 8, 0, 0, 0, 0
  };

  private Framebuffer() {}

  public static BufferedImage read(Path socket) throws IOException {
    try (SocketChannel server = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      // A blocking channel has no timeout of its own, but closing it ends a read.
      CompletableFuture.delayedExecutor(LIMIT_SECONDS, TimeUnit.SECONDS)
          .execute(() -> abandon(server));
      DataInputStream in =
          new DataInputStream(new BufferedInputStream(Channels.newInputStream(server)));
      OutputStream out = Channels.newOutputStream(server);
      BufferedImage screen = greet(in, out);
      out.write(AS_JAVA_PIXELS);
      out.write(wholeScreenRequest(screen));
      for (long left = (long) screen.getWidth() * screen.getHeight(); left > 0; ) {
        left -= readMessage(in, screen);
      }
      return screen;
    }
  }

  /** Encodes as {@code png} or {@code jpeg}, through memory alone. */
  public static byte[] encode(BufferedImage image, String format) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, format, out);
    }
    return bytes.toByteArray();
  }

  private static BufferedImage greet(DataInputStream in, OutputStream out) throws IOException {
    in.skipNBytes(ClientFilter.VERSION.length);
    out.write(ClientFilter.VERSION);
    in.skipNBytes(in.readUnsignedByte());
    out.write(ClientFilter.NO_SECURITY);
    if (in.readInt() != 0) {
      throw new ProtocolException("The VNC server refused the connection");
    }
    out.write(ClientFilter.SHARED);
    int width = in.readUnsignedShort();
    int height = in.readUnsignedShort();
    in.skipNBytes(16);
    in.skipNBytes(in.readInt());
    return new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
  }

  private static byte[] wholeScreenRequest(BufferedImage screen) {
    return ByteBuffer.allocate(10)
        .put((byte) 3)
        .putShort(6, (short) screen.getWidth())
        .putShort(8, (short) screen.getHeight())
        .array();
  }

  /** Returns how many pixels the message held. */
  private static long readMessage(DataInputStream in, BufferedImage screen) throws IOException {
    int type = in.readUnsignedByte();
    if (type == BELL) {
      return 0;
    }
    if (type != UPDATE) {
      throw new ProtocolException("The VNC server sent message type " + type);
    }
    in.skipNBytes(1);
    long pixels = 0;
    for (int rectangles = in.readUnsignedShort(); rectangles > 0; rectangles--) {
      int x = in.readUnsignedShort();
      int y = in.readUnsignedShort();
      int width = in.readUnsignedShort();
      int height = in.readUnsignedShort();
      if (in.readInt() != RAW) {
        throw new ProtocolException("The VNC server used an encoding that was not asked for");
      }
      byte[] bytes = new byte[width * height * Integer.BYTES];
      in.readFully(bytes);
      int[] colours = new int[width * height];
      ByteBuffer.wrap(bytes).asIntBuffer().get(colours);
      screen.getRaster().setDataElements(x, y, width, height, colours);
      pixels += colours.length;
    }
    return pixels;
  }

  private static void abandon(SocketChannel server) {
    try {
      server.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
