package dev.usher.share.internal.channel;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.crypto.tink.subtle.Random;
import java.util.Base64;
import java.util.regex.Pattern;

/** How the protocol writes and reads ids, bytes and JSON. */
public final class WireFormat {
  /** The longest message, in bytes. */
  public static final int MAX_MESSAGE = 8 << 20;

  /** 128 bits: the id of a pairing, a message or a request. */
  public static final Pattern ID = Pattern.compile("[\\w-]{22}");

  /** 256 bits: a public key, a digest or a token. */
  public static final Pattern KEY = Pattern.compile("[\\w-]{43}");

  private static final ObjectMapper JSON = new ObjectMapper();

  private WireFormat() {}

  public static String randomId() {
    return encode(Random.randBytes(16));
  }

  public static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  public static byte[] decode(String text) {
    return Base64.getUrlDecoder().decode(text);
  }

  public static ObjectNode object() {
    return JSON.createObjectNode();
  }

  /** Jackson's own exception is dropped, since it quotes the text. */
  public static ObjectNode parse(String text) throws BadMessage {
    try {
      if (JSON.readTree(text) instanceof ObjectNode object) {
        return object;
      }
      throw new BadMessage("it is not a JSON object");
    } catch (JsonProcessingException e) {
      throw new BadMessage("it is not JSON");
    }
  }

  /** Parses what Usher itself wrote. */
  public static ObjectNode trusted(String text) {
    try {
      return parse(text);
    } catch (BadMessage e) {
      throw new IllegalStateException("Usher cannot read its own JSON.", e);
    }
  }

  /** A field that must be text of this form. */
  public static String field(JsonNode object, String name, Pattern form) throws BadMessage {
    JsonNode value = object.path(name);
    if (!value.isTextual() || !form.matcher(value.asText()).matches()) {
      throw new BadMessage("its " + name + " is missing or malformed");
    }
    return value.asText();
  }
}
