package dev.usher.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.ErrorCode;
import dev.usher.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's links lead somewhere, and the code that it quotes is code that the build runs. */
class ManualTest {
  private static final Pattern LINK =
      Pattern.compile("\\]\\((?!https?:)([^)#\\s]*)(?:#([^)]+))?\\)");
  private static final Pattern QUOTE =
      Pattern.compile("(?s)<!-- from (\\S+) -->\\s*```\\w*\n(.*?)```");

  static Stream<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.walk(Checkout.path("docs"))) {
      Stream<Path> top = Stream.of("README.md", "CONTRIBUTING.md").map(Checkout::path);
      return Stream.concat(top, docs.filter(it -> it.toString().endsWith(".md"))).toList().stream();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadToAFileAndAHeading(Path page) throws IOException {
    for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).as("%s in %s", link.group(), page).exists();
      if (link.group(2) != null) {
        assertThat(anchors(target)).as("%s in %s", link.group(), page).contains(link.group(2));
      }
    }
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.matches("#+ .*"))
        .map(line -> line.replaceFirst("#+ ", "").replaceAll("[^\\w -]", "").replace(' ', '-'))
        .map(anchor -> anchor.toLowerCase(Locale.ROOT))
        .toList();
  }

  @Test
  void quotedCodeIsInTheFileThatItNames() throws IOException {
    List<MatchResult> quotes = new ArrayList<>();
    for (Path page : pages().toList()) {
      QUOTE.matcher(Files.readString(page)).results().forEach(quotes::add);
    }

    assertThat(quotes).isNotEmpty();
    for (MatchResult quote : quotes) {
      assertThat(Files.readString(Checkout.path(quote.group(1))))
          .containsIgnoringWhitespaces(quote.group(2));
    }
  }

  @Test
  void everyErrorCodeIsExplained() throws IOException {
    assertThat(Files.readString(Checkout.path("docs/errors.md")))
        .contains(Stream.of(ErrorCode.values()).map(code -> "`" + code + "`").toList());
  }
}
