package dev.usher.adapters.internal.template;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.usher.UsherException;
import dev.usher.adapters.internal.yaml.Position;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs its seeds in every build. {@code scripts/fuzz} searches on from them. */
class TemplateFuzzTest {
  private static final Position HERE = new Position("usher.yaml", 1, "key");

  /** A template, and on the next line the value of each of its variables. */
  static Stream<byte[]> seeds() {
    return Stream.of("a/${b}?c=${d}&$${e}\n../@x#${f}", "${ a }${\n%zz")
        .map(seed -> seed.getBytes(UTF_8));
  }

  @MethodSource("seeds")
  @FuzzTest
  void fuzz(byte[] bytes) {
    noValueTakesAUrlToAnotherHost(bytes);
  }

  @MethodSource("seeds")
  @ParameterizedTest(name = "seed {index}")
  void noValueTakesAUrlToAnotherHost(byte[] bytes) {
    String[] parts = (new String(bytes, UTF_8) + "\n").split("\n", 3);
    Variables typed =
        new Variables() {
          @Override
          public String value(String name, Position usedAt) {
            return parts[1];
          }

          @Override
          public boolean isSetting(String name) {
            return false;
          }
        };
    try {
      Template template = Template.parse("https://shop.example/" + parts[0], HERE);
      assertThat(template.text(typed)).contains(template.names().isEmpty() ? "" : parts[1]);
      assertThat(HttpUrl.get(template.url(typed)).host()).isEqualTo("shop.example");
    } catch (UsherException e) {
      assertThat(e).hasMessageContaining("usher.yaml");
    }
  }
}
