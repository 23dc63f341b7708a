package dev.usher.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.Optional;
import java.util.regex.Pattern;

/** Parses JSON that holds secrets, so Jackson's messages, which quote their input, are dropped. */
public final class QuietJson {
  private static final ObjectReader READER =
      new JsonMapper().reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  /** What servers put before JSON so that no other site can load it as a script. */
  private static final Pattern GUARD =
      Pattern.compile("\\A\\s*(\\)]}'?,?|while ?\\(1\\);|for ?\\(;;\\);|\\{} ?&&)");

  private QuietJson() {}

  public static Optional<JsonNode> parse(String text) {
    try {
      return Optional.of(READER.readTree(GUARD.matcher(text).replaceFirst("")));
    } catch (JsonProcessingException notJson) {
      return Optional.empty();
    }
  }
}
