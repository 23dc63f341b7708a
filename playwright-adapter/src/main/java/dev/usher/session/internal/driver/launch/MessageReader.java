package dev.usher.session.internal.driver.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonReader;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.util.Arrays;
import java.util.BitSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads the driver's messages so that none can exhaust the heap. A message's <i>weight</i> is about
 * what it takes as a tree: two bytes for each character, and {@value #VALUE_WEIGHT} for each value.
 *
 * <p>A message that is too heavy is cut as it is read, and stays well formed: a long string loses
 * its end, and a list its later items. Gson cannot do this, since it reads each string whole.
 */
final class MessageReader {
  /**
   * One message.
   *
   * @param cut whether some of it is missing
   */
  record Read(JsonObject json, int weight, boolean cut) {}

  private static final Logger LOG = LoggerFactory.getLogger(MessageReader.class);

  static final int VALUE_WEIGHT = 120;

  /** What is kept of a string that is cut. Names, guids and most URLs are shorter. */
  private static final int KEPT = 4096;

  /**
   * Room for the members of an object that follow a cut, without which the message would mean
   * nothing.
   */
  private static final int RESERVE = 1 << 20;

  /** The largest buffer that is kept between messages. */
  private static final int ROOMY_BUFFER = 1 << 18;

  private final DataInputStream in;
  private final long limit;
  private final byte[] chunk = new byte[1 << 16];

  private byte[] out = new byte[ROOMY_BUFFER];
  private int length;
  private long weight;
  private boolean cut;

  /** For each open object or list, whether it is a list. */
  private final BitSet lists = new BitSet();

  private int depth;

  /** The depth of the list or object whose later items are being left out, or 0. */
  private int skippedDepth;

  /** Where the open string's text starts, or -1 outside a string. */
  private int stringStart;

  /** Where the open string may be cut, between two characters. */
  private int cutPoint;

  private boolean skippingString;

  /** The bytes that remain of an escape, or -1 just after its backslash. */
  private int escape;

  MessageReader(InputStream in, long limit) {
    this.in = new DataInputStream(in);
    this.limit = limit;
  }

  /**
   * The next message, after its length in four bytes.
   *
   * @throws JsonParseException if it is malformed; the one after it can still be read
   */
  Read next() throws IOException {
    int left = Integer.reverseBytes(in.readInt());
    length = 0;
    weight = 0;
    depth = 0;
    skippedDepth = 0;
    stringStart = -1;
    escape = 0;
    cut = false;
    skippingString = false;
    while (left > 0) {
      int count = Math.min(left, chunk.length);
      in.readFully(chunk, 0, count);
      left -= count;
      for (int i = 0; i < count; i++) {
        if (stringStart >= 0) {
          inString(chunk[i]);
        } else {
          betweenStrings(chunk[i]);
        }
      }
    }
    String text = new String(out, 0, length, UTF_8);
    if (out.length > ROOMY_BUFFER) {
      out = new byte[ROOMY_BUFFER];
    }
    return new Read(parse(text), (int) Math.min(weight, Integer.MAX_VALUE), cut);
  }

  private void inString(byte next) {
    boolean betweenCharacters = escape == 0 && (next & 0xC0) != 0x80;
    if (betweenCharacters && length - stringStart <= KEPT) {
      cutPoint = length;
    }
    if (escape != 0) {
      escape = escape > 0 ? escape - 1 : next == 'u' ? 4 : 0;
    } else if (next == '\\') {
      escape = -1;
    } else if (next == '"') {
      stringStart = -1;
      skippingString = false;
    }
    if (stringStart >= 0 && !skippingString && weight > limit && length - stringStart > KEPT) {
      weight -= 2L * (length - cutPoint);
      length = cutPoint;
      skippingString = true;
      cut = true;
    }
    if (!skippingString) {
      keep(next);
    }
  }

  private void betweenStrings(byte next) {
    switch (next) {
      case '{', '[' -> lists.set(++depth, next == '[');
      case '}', ']' -> {
        if (depth == skippedDepth) {
          skippedDepth = 0;
        }
        depth = Math.max(0, depth - 1);
      }
      default -> {}
    }
    boolean startsValue = next == ',' || next == '[' || next == '{';
    if (startsValue && skippedDepth == 0) {
      weight += VALUE_WEIGHT;
      if (weight > (lists.get(depth) ? limit : limit + RESERVE)) {
        if (next != ',') {
          keep(next);
        }
        skippedDepth = depth;
        cut = true;
      }
    }
    keep(next);
    if (next == '"') {
      stringStart = length;
    }
  }

  private void keep(byte next) {
    if (skippedDepth == 0) {
      if (length == out.length) {
        out = Arrays.copyOf(out, length + length / 2);
      }
      out[length++] = next;
      weight += 2;
    }
  }

  private static JsonObject parse(String text) {
    JsonReader reader = new JsonReader(new StringReader(text));
    try {
      // A page chooses how deep its values are.
      reader.setNestingLimit(Integer.MAX_VALUE);
    } catch (NoSuchMethodError olderGson) {
      LOG.trace("This Gson has no limit to lift");
    }
    if (JsonParser.parseReader(reader) instanceof JsonObject message) {
      return message;
    }
    throw new JsonParseException("A message is an object");
  }
}
