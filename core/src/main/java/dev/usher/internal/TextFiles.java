package dev.usher.internal;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * Reads text as people save it: UTF-8 or UTF-16, with or without a byte order mark, and with any
 * line ending. The result has no mark, and only {@code \n} ends a line.
 */
public final class TextFiles {
  private static final int SAMPLE_BYTES = 512;

  private TextFiles() {}

  /**
   * Reads a file or a pipe, and never more than one byte past the limit.
   *
   * @param code the code of every failure, such as {@code invalid_config}
   */
  public static String read(Path file, int maxBytes, ErrorCode code) {
    if (Files.isDirectory(file)) {
      throw new UsherException(code, file + " is a folder. Name a file.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, file.toString(), maxBytes, code);
    } catch (NoSuchFileException e) {
      throw new UsherException(code, file + " does not exist. Check the path.", e);
    } catch (AccessDeniedException e) {
      throw new UsherException(code, file + " cannot be read. Check its permissions.", e);
    } catch (IOException e) {
      throw new UsherException(code, file + " cannot be read: " + e.getMessage(), e);
    }
  }

  /** Reads a stream in the same way, and leaves it open. */
  public static String read(InputStream in, String name, int maxBytes, ErrorCode code)
      throws IOException {
    byte[] bytes = in.readNBytes(maxBytes + 1);
    if (bytes.length > maxBytes) {
      throw new UsherException(code, name + " is larger than the limit of " + size(maxBytes) + ".");
    }
    return decode(bytes, name, code);
  }

  /**
   * Decodes bytes. Any other encoding is refused, since a guess could silently change a password.
   *
   * @param name what to call the bytes in a message
   */
  public static String decode(byte[] bytes, String name, ErrorCode code) {
    Charset charset = charsetOf(bytes);
    CharBuffer out = CharBuffer.allocate(bytes.length);
    boolean malformed = charset.newDecoder().decode(ByteBuffer.wrap(bytes), out, true).isError();
    String text = normalize(out.flip().toString());
    if (text.indexOf('\0') >= 0) {
      throw new UsherException(code, name + " is not a text file in UTF-8 or UTF-16.");
    }
    if (malformed) {
      long line = text.chars().filter(c -> c == '\n').count() + 1;
      throw new UsherException(
          code, name + " is not valid " + charset + " at line " + line + ". Save it as UTF-8.");
    }
    return text;
  }

  /** Drops leading byte order marks, and ends each line with {@code \n}. */
  public static String normalize(String text) {
    int start = 0;
    while (start < text.length() && text.charAt(start) == '\uFEFF') {
      start++;
    }
    return text.substring(start).replace("\r\n", "\n").replace('\r', '\n');
  }

  private static Charset charsetOf(byte[] bytes) {
    int mark = bytes.length < 2 ? 0 : ByteBuffer.wrap(bytes).getChar();
    if (mark == 0xFEFF || mark == 0xFFFE) {
      return mark == 0xFEFF ? UTF_16BE : UTF_16LE;
    }
    // UTF-8 text has no zero byte. In UTF-16, each ASCII character has one, always on one side.
    int[] zeros = new int[2];
    for (int i = 0; i < Math.min(bytes.length, SAMPLE_BYTES); i++) {
      zeros[i % 2] += bytes[i] == 0 ? 1 : 0;
    }
    if (Math.abs(zeros[0] - zeros[1]) <= Math.min(bytes.length, SAMPLE_BYTES) / 16) {
      return UTF_8;
    }
    return zeros[0] > zeros[1] ? UTF_16BE : UTF_16LE;
  }

  private static String size(int bytes) {
    if (bytes % (1 << 20) == 0) {
      return (bytes >> 20) + " MiB";
    }
    return bytes % (1 << 10) == 0 ? (bytes >> 10) + " KiB" : bytes + " bytes";
  }
}
