package dev.usher.session.internal.driver.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.usher.session.internal.driver.router.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MessageReaderTest {
  private static final int LIMIT = 100_000;

  private static MessageReader readerOf(String... messages) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (String message : messages) {
      byte[] bytes = message.getBytes(UTF_8);
      all.writeBytes(
          ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt(bytes.length).array());
      all.writeBytes(bytes);
    }
    return new MessageReader(new ByteArrayInputStream(all.toByteArray()), LIMIT);
  }

  @Test
  void aLongStringIsCutBetweenCharactersAndWhatFollowsItIsKept() throws IOException {
    for (String unit : List.of("x", "\\\"", "\\\\", "\\u00e9", "é", "🌍", "],}")) {
      for (String lead : List.of("", "a", "ab", "abc", "abcd", "abcde")) {
        String whole =
            "{\"text\":\"" + lead + unit.repeat(LIMIT) + "\",\"list\":[1,2],\"guid\":\"g\"}";

        MessageReader.Read read = readerOf(whole).next();

        assertThat(read.cut()).isTrue();
        String kept = Json.text(read.json(), "text");
        assertThat(kept).hasSizeBetween(500, 4096);
        assertThat(Json.text(JsonParser.parseString(whole).getAsJsonObject(), "text"))
            .startsWith(kept);
        assertThat(Json.items(read.json(), "list")).hasSize(2);
        assertThat(Json.text(read.json(), "guid")).isEqualTo("g");
      }
    }
  }

  @Test
  void manySmallValuesWeighMoreThanTheirBytes() throws IOException {
    MessageReader.Read read =
        readerOf("{\"a\":[" + "{},".repeat(5000) + "0],\"guid\":\"g\"}").next();

    assertThat(read.cut()).isTrue();
    assertThat(Json.items(read.json(), "a")).hasSizeBetween(100, 1000);
    assertThat(Json.text(read.json(), "guid")).isEqualTo("g");
  }

  @Test
  void anyMessageIsWholeOrMarkedAsCutAndNeverWeighsMuchMoreThanTheLimit() throws IOException {
    int cut = 0;
    for (int seed = 0; seed < 200; seed++) {
      JsonObject message = Json.object("id", seed, "value", anyValue(new Random(seed), 3));
      MessageReader reader = readerOf(message.toString(), "{\"next\":true}");

      MessageReader.Read read = reader.next();

      assertThat(read.json().equals(message)).as("seed %d", seed).isEqualTo(!read.cut());
      assertThat(read.weight()).as("seed %d", seed).isLessThan(LIMIT + 1_100_000);
      assertThat(reader.next().json()).isEqualTo(Json.object("next", true));
      cut += read.cut() ? 1 : 0;
    }
    assertThat(cut).isBetween(20, 180);
  }

  private static JsonElement anyValue(Random random, int depth) {
    int kind = random.nextInt(depth == 0 ? 2 : 5);
    if (kind < 2) {
      return Json.of(kind == 0 ? random.nextInt() : "a\"[é\\\n".repeat(1 << random.nextInt(11)));
    }
    JsonObject members = new JsonObject();
    for (int i = random.nextInt(30); i > 0; i--) {
      members.add("k" + i, anyValue(random, depth - 1));
    }
    return kind == 2 ? Json.of(members.asMap().values()) : members;
  }
}
