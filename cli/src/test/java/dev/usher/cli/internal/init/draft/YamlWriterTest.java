package dev.usher.cli.internal.init.draft;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

class YamlWriterTest {
  @Property(seed = "7", tries = 500)
  void whateverAnAppSuppliesStaysAKeyAValueOrAComment(
      @ForAll("texts") String key, @ForAll("texts") String value) {
    Map<String, Object> tree = Map.of(key, List.of(Map.of(key, Map.of(key, value)), value));

    String yaml = new YamlWriter().comment(value).put("top", tree).toString();

    assertThat(new Load(LoadSettings.builder().build()).loadFromString(yaml))
        .isEqualTo(Map.of("top", tree));
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.oneOf(
        Arbitraries.strings().ofMaxLength(60),
        Arbitraries.strings().withChars("ab \"'\\#:{}[],&*-\n\u0085\u007f").ofMaxLength(120),
        Arbitraries.of("true", "No", "null", "~", "1", "1e3", "<<", "then"));
  }
}
