package dev.usher.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.Optional;

/** Parses JSON that holds secrets, so Jackson's messages, which quote their input, are dropped. */
public final class QuietJson {
  private static final ObjectReader READER =
      new JsonMapper().reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private QuietJson() {}

  public static Optional<JsonNode> parse(String text) {
    try {
      return Optional.of(READER.readTree(text));
    } catch (JsonProcessingException notJson) {
      return Optional.empty();
    }
  }
}
