package dev.usher.adapters.internal.steps;

import dev.usher.adapters.internal.html.FetchedPage;
import dev.usher.adapters.internal.template.Template;
import dev.usher.adapters.internal.template.TemplateParser;
import dev.usher.adapters.internal.template.Variables;
import dev.usher.adapters.internal.template.Vocabulary;
import dev.usher.adapters.internal.yaml.Node;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;

/**
 * One of the things that a {@code when} asks of a response.
 *
 * @param description the condition as the file has it, with its variables unfilled
 */
record Condition(String description, BiPredicate<FetchedPage, Variables> test) {
  private static final List<String> KEYS =
      List.of("status", "location", "url", "json", "has", "css", "text");

  static List<Condition> readAll(Node when, Vocabulary vocabulary) {
    TemplateParser templates = vocabulary.templates(Vocabulary.Place.RESPONSE);
    List<Condition> all = new ArrayList<>();
    when.allowing(KEYS)
        .entries()
        .forEach(
            (key, node) -> {
              switch (key) {
                case "status" -> all.add(status(node));
                case "json" -> node.entries().forEach((at, is) -> all.add(json(at, is, templates)));
                default ->
                    all.add(new Condition(key + ": " + node.text(), test(key, node, templates)));
              }
            });
    return all;
  }

  /** The first of the conditions that the response does not meet. */
  static Optional<Condition> firstUnmet(
      List<Condition> all, FetchedPage page, Variables variables) {
    return all.stream().filter(condition -> !condition.test.test(page, variables)).findFirst();
  }

  static Condition status(Node node) {
    if (node.items().isEmpty()) {
      throw node.error("needs at least one status.");
    }
    return status(node.items().stream().map(item -> item.integer(100, 599)).toList());
  }

  static Condition status(List<Integer> codes) {
    return new Condition(
        "status: " + (codes.size() == 1 ? codes.get(0) : codes),
        (page, variables) -> codes.contains(page.response().status()));
  }

  /** Checks, at load, a JSON Pointer. */
  static Template pointer(String text, Node at, TemplateParser templates) {
    if (!text.isEmpty() && !text.startsWith("/")) {
      String meant = "/" + text.replaceFirst("^\\$?\\.", "").replace('.', '/');
      throw at.error("a JSON Pointer starts with a slash. Did you mean \"" + meant + "\"?");
    }
    return templates.parse(text, at);
  }

  private static Condition json(String at, Node expected, TemplateParser templates) {
    Template pointer = pointer(at, expected, templates);
    Template text = templates.parse(expected);
    return new Condition(
        "json " + at + ": " + expected.text(),
        (page, variables) ->
            page.response()
                .json(pointer.text(variables))
                .map(actual -> actual.equals(text.text(variables)) || isLiteral(actual, expected))
                .orElse(expected.isNull()));
  }

  /** {@code True} equals {@code true}, and {@code 1.0} equals {@code 1}. */
  private static boolean isLiteral(String actual, Node expected) {
    Object literal = expected.literal().orElse(null);
    if (literal instanceof BigDecimal number) {
      return actual.matches("-?\\d{1,99}(\\.\\d{1,99})?")
          && new BigDecimal(actual).compareTo(number) == 0;
    }
    return literal != null && actual.equals(literal.toString());
  }

  private static BiPredicate<FetchedPage, Variables> test(
      String key, Node node, TemplateParser templates) {
    return switch (key) {
      case "has" -> {
        Template pointer = pointer(node.text(), node, templates);
        yield (page, variables) -> page.response().json(pointer.text(variables)).isPresent();
      }
      case "css" -> {
        String css = FetchedPage.selector(node.text(), node);
        yield (page, variables) -> page.first(css).isPresent();
      }
      case "text" -> {
        Template text = templates.parse(node);
        yield (page, variables) -> page.text().contains(text.text(variables));
      }
      case "url" -> {
        BiPredicate<String, Variables> glob = glob(node, templates);
        yield (page, variables) -> glob.test(page.response().url(), variables);
      }
      default -> {
        BiPredicate<String, Variables> glob = glob(node, templates);
        yield (page, variables) ->
            page.response()
                .header("Location")
                .filter(to -> glob.test(to, variables) || glob.test(page.resolve(to), variables))
                .isPresent();
      }
    };
  }

  /** Splits at the stars first, so that a star in a variable's value is only a star. */
  private static BiPredicate<String, Variables> glob(Node node, TemplateParser templates) {
    List<Template> pieces =
        Arrays.stream(node.text().split("\\*", -1)).map(p -> templates.parse(p, node)).toList();
    return (text, variables) -> matches(pieces.stream().map(p -> p.text(variables)).toList(), text);
  }

  private static boolean matches(List<String> pieces, String text) {
    String first = pieces.get(0);
    if (pieces.size() == 1 || !text.startsWith(first)) {
      return text.equals(first);
    }
    int from = first.length();
    for (String piece : pieces.subList(1, pieces.size() - 1)) {
      int found = text.indexOf(piece, from);
      if (found < 0) {
        return false;
      }
      from = found + piece.length();
    }
    return text.substring(from).endsWith(pieces.get(pieces.size() - 1));
  }

  /** The key of {@code when} that it comes from. */
  String kind() {
    return description.split("[: ]", 2)[0];
  }
}
