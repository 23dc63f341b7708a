package dev.usher.adapters.internal.template;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.adapters.Adapters;
import dev.usher.adapters.internal.file.YamlAdapter;
import dev.usher.adapters.internal.source.SourceSyntax;
import dev.usher.adapters.internal.yaml.Position;
import dev.usher.adapters.internal.yaml.YamlReader;
import dev.usher.internal.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import okhttp3.HttpUrl;

class TemplatePropertiesTest {
  private static final Position HERE = new Position("usher.yaml", 1, "key");
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String SAMPLE = Resources.text(Adapters.class, "every-key.yaml");

  @Provide
  Arbitrary<String> awkward() {
    Arbitrary<String> syntax =
        Arbitraries.of(
            "${a}",
            "${b}",
            "$${",
            "${",
            "$",
            "{",
            "}",
            "[",
            "]",
            "\"",
            "'",
            "\\",
            "&",
            "=",
            "+",
            "%",
            "%41",
            "/",
            "..",
            "?",
            "#",
            "@",
            ": ",
            "- ",
            "*",
            "!",
            ",",
            " ",
            "\n",
            "\t",
            "$1",
            "\u00e9",
            "\ud83d\ude00");
    return Arbitraries.oneOf(syntax, syntax, Arbitraries.strings().ascii().ofMaxLength(3))
        .list()
        .ofMaxSize(6)
        .map(pieces -> String.join("", pieces));
  }

  private static Variables data(String a, String b) {
    return new Variables() {
      @Override
      public String value(String name, Position usedAt) {
        return Map.of("a", a, "b", b, "api", "https://example.com/v1/").get(name);
      }

      @Override
      public boolean isSetting(String name) {
        return name.equals("api");
      }
    };
  }

  @Property(seed = "1")
  void valuesAreSubstitutedOnce(@ForAll("awkward") String a, @ForAll("awkward") String b) {
    assertThat(Template.parse("<${a}${b}|${a}>", HERE).text(data(a, b)))
        .isEqualTo("<" + a + b + "|" + a + ">");
  }

  @Property(seed = "2")
  void anyTextCanBeEscaped(@ForAll("awkward") String text) {
    assertThat(Template.parse(text.replace("${", "$${"), HERE).text(data("", ""))).isEqualTo(text);
  }

  @Property(seed = "3")
  void valuesNeverChangeAUrlsStructure(@ForAll("awkward") String a, @ForAll("awkward") String b) {
    Assume.that(!a.matches("\\.\\.?"));

    HttpUrl url =
        HttpUrl.get(Template.parse("${api}/u/${a}/in?x=${b}&y=${api}", HERE).url(data(a, b)));

    assertThat(url.host()).isEqualTo("example.com");
    assertThat(url.pathSegments()).isEqualTo(List.of("v1", "u", a, "in"));
    assertThat(url.queryParameterNames()).containsExactly("x", "y");
    assertThat(url.queryParameter("x")).isEqualTo(b);
    assertThat(url.queryParameter("y")).isEqualTo("https://example.com/v1/");
    assertThat(url.fragment()).isNull();
  }

  @Property(seed = "4")
  void valuesNeverChangeJsonsStructure(@ForAll("awkward") String a, @ForAll("awkward") String b)
      throws Exception {
    JsonTemplate template =
        JsonTemplate.read(YamlReader.read("{ '${a}': ['${b}', 1] }", "f"), new TemplateParser());

    assertThat(JSON.readValue(template.fill(data(a, b)).toString(), Object.class))
        .isEqualTo(Map.of(a, List.of(b, 1)));
  }

  @Property(seed = "5", tries = 2000)
  void damagedFileLoadsOrIsRefusedWithItsLine(
      @ForAll @IntRange(max = 100_000) int where,
      @ForAll @IntRange(max = 12) int removed,
      @ForAll("awkward") String inserted) {
    int start = where * 31 % (SAMPLE.length() - removed);
    String text = SAMPLE.substring(0, start) + inserted + SAMPLE.substring(start + removed);
    SourceSyntax sources = new SourceSyntax(Path.of("."), OsVariables.PROCESS, Map.of());
    try {
      assertThat(new YamlAdapter(YamlReader.read(text, "f"), sources).envs()).isNotEmpty();
    } catch (UsherException refusal) {
      assertThat(refusal.code()).isEqualTo(ErrorCode.INVALID_CONFIG);
      assertThat(refusal.getMessage()).matches("(?s)f:\\d+: .+");
    }
  }
}
