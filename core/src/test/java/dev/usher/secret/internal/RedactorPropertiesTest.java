package dev.usher.secret.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.usher.secret.Secret;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.NumericChars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

class RedactorPropertiesTest {
  enum Escape {
    JSON(text -> new String(JsonStringEncoder.getInstance().quoteAsString(text))),
    ASCII_JSON(
        text ->
            JSON.escape
                .apply(text)
                .chars()
                .mapToObj(c -> c < 128 ? Character.toString(c) : "\\u%04X".formatted(c))
                .collect(Collectors.joining())),
    FORM(text -> URLEncoder.encode(text, UTF_8)),
    URL(text -> URLEncoder.encode(text, UTF_8).replace("+", "%20").replace("%21", "!"));

    final UnaryOperator<String> escape;

    Escape(UnaryOperator<String> escape) {
      this.escape = escape;
    }
  }

  @Property(seed = "41", tries = 500)
  void secretIsMaskedUnderAnyTwoEscapes(
      @ForAll("secrets") String secret, @ForAll @Size(max = 2) List<Escape> escapes) {
    String written = secret;
    for (Escape each : escapes) {
      written = each.escape.apply(written);
    }

    assertThat(knowing(secret).known("before|" + written + "|after"))
        .isEqualTo("before|[redacted]|after");
  }

  @Property(seed = "42", tries = 500)
  void noBase64CharacterThatDependsOnTheSecretSurvives(
      @ForAll("secrets") String secret,
      @ForAll @IntRange(max = 8) int offset,
      @ForAll boolean urlSafe) {
    byte[] bytes = (".".repeat(offset) + secret + "......").getBytes(UTF_8);
    String encoded = (urlSafe ? Base64.getUrlEncoder() : Base64.getEncoder()).encodeToString(bytes);
    int firstTouched = offset * 8 / 6;
    int firstClear = ((bytes.length - 6) * 8 + 5) / 6;

    String[] kept = knowing(secret).known(encoded).split("\\[redacted]", -1);

    assertThat(kept).hasSize(2);
    assertThat(kept[0]).hasSizeLessThanOrEqualTo(firstTouched);
    assertThat(kept[1]).hasSizeLessThanOrEqualTo(encoded.length() - firstClear);
  }

  @Property(seed = "43", tries = 300)
  void shortSecretNeverChangesText(
      @ForAll @AlphaChars @NumericChars @StringLength(min = 1, max = 5) String secret,
      @ForAll @AlphaChars @NumericChars String around) {
    String text = around + secret + " " + secret + " " + around;

    assertThat(knowing(secret).known(text)).isEqualTo(text);
  }

  @Property(seed = "44", tries = 300)
  void unknownPasswordIsMaskedInJsonAtAnyDepth(
      @ForAll("secrets") String password, @ForAll @IntRange(max = 2) int depth) {
    assertThat(new Redactor().text(nested(password, depth)))
        .isEqualTo(nested(Redactor.MASK, depth));
  }

  @Provide
  Arbitrary<String> secrets() {
    return Arbitraries.strings()
        .alpha()
        .numeric()
        .withChars(" !\"#$%&'()*+,-./:;<=>?@[\\]^_{}~äß€密")
        .ofMinLength(8)
        .ofMaxLength(200)
        .map(middle -> "s" + middle + "7");
  }

  private static String nested(String password, int depth) {
    String json =
        JsonNodeFactory.instance.objectNode().put("password", password).put("n", "1").toString();
    for (int i = 0; i < depth; i++) {
      json = JsonNodeFactory.instance.objectNode().put("body", json).toString();
    }
    return json;
  }

  private static Redactor knowing(String secret) {
    return new Redactor().add(Secret.of(secret));
  }
}
