package dev.usher.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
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
 * Reads text as people save it: in a Unicode encoding, with or without a byte order mark, and with
 * any line ending. The result has no mark, and only {@code \n} ends a line.
 */
public final class TextFiles {
  /**
   * Jackson's detector, which goes by the mark, or else by the zero bytes of the first character.
   */
  @SuppressWarnings("serial")
  private static final class Encodings extends JsonFactory {
    Charset of(byte[] bytes) throws IOException {
      IOContext context = _createContext(ContentReference.unknown(), false);
      return Charset.forName(
          new ByteSourceJsonBootstrapper(context, bytes, 0, bytes.length)
              .detectEncoding()
              .getJavaName());
    }
  }

  private static final Encodings ENCODINGS = new Encodings();

  private TextFiles() {}

  /**
   * Reads a file or a pipe, and never more than one byte past the limit.
   *
   * @param code the code of every failure, such as {@code invalid_config}
   */
  public static String read(Path file, int maxBytes, ErrorCode code) {
    return decode(bytesOf(file, maxBytes, code), file.toString(), code);
  }

  /** Reads a stream in the same way, and leaves it open. */
  public static String read(InputStream in, String name, int maxBytes, ErrorCode code)
      throws IOException {
    return decode(bytesOf(in, name, maxBytes, code), name, code);
  }

  /** The bytes that {@link #read} would decode. */
  public static byte[] bytesOf(Path file, int maxBytes, ErrorCode code) {
    if (Files.isDirectory(file)) {
      throw new UsherException(code, file + " is a folder. Name a file.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return bytesOf(in, file.toString(), maxBytes, code);
    } catch (NoSuchFileException e) {
      throw new UsherException(code, file + " does not exist. Check the path.", e);
    } catch (AccessDeniedException e) {
      throw new UsherException(code, file + " cannot be read. Check its permissions.", e);
    } catch (IOException e) {
      throw new UsherException(code, file + " cannot be read: " + e.getMessage(), e);
    }
  }

  private static byte[] bytesOf(InputStream in, String name, int maxBytes, ErrorCode code)
      throws IOException {
    byte[] bytes = in.readNBytes(maxBytes + 1);
    if (bytes.length > maxBytes) {
      throw new UsherException(code, name + " is larger than the limit of " + size(maxBytes) + ".");
    }
    return bytes;
  }

  /**
   * Decodes a credential, whose encoding is never guessed: it is UTF-8 unless a mark says
   * otherwise.
   */
  public static String decodeCredential(byte[] bytes, String name) {
    return decode(bytes, name, ErrorCode.CREDENTIAL_UNAVAILABLE, true);
  }

  /**
   * Decodes bytes. A legacy encoding is refused, since a guess could silently change a value.
   *
   * @param name what to call the bytes in a message
   */
  static String decode(byte[] bytes, String name, ErrorCode code) {
    return decode(bytes, name, code, false);
  }

  private static String decode(byte[] bytes, String name, ErrorCode code, boolean needsMark) {
    String notText = name + " is not a text file in UTF-8 or UTF-16.";
    Charset charset;
    try {
      charset = ENCODINGS.of(bytes);
    } catch (IOException e) {
      throw new UsherException(code, notText);
    }
    CharBuffer out = CharBuffer.allocate(bytes.length);
    boolean malformed = charset.newDecoder().decode(ByteBuffer.wrap(bytes), out, true).isError();
    String raw = out.flip().toString();
    boolean guessed = !charset.equals(UTF_8) && !raw.startsWith("\uFEFF");
    if (needsMark && (guessed || raw.indexOf('\0') >= 0)) {
      throw new UsherException(code, name + " has a zero byte in it. Give it as UTF-8, with none.");
    }
    String text = normalize(raw);
    if (text.indexOf('\0') >= 0) {
      throw new UsherException(code, notText);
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

  private static String size(int bytes) {
    if (bytes % (1 << 20) == 0) {
      return (bytes >> 20) + " MiB";
    }
    return bytes % (1 << 10) == 0 ? (bytes >> 10) + " KiB" : bytes + " bytes";
  }
}
