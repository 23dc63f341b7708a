package dev.usher.adapters.internal.steps;

import dev.usher.adapters.internal.html.FetchedPage;
import dev.usher.adapters.internal.template.Scope;
import dev.usher.adapters.internal.template.Template;
import dev.usher.adapters.internal.template.TemplateParser;
import dev.usher.adapters.internal.template.Vocabulary;
import dev.usher.adapters.internal.yaml.Node;
import dev.usher.adapters.internal.yaml.Spelling;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/**
 * One entry of a rule's {@code save}.
 *
 * @param optional whether the response may lack the value; the file marks this with {@code name?}
 * @param source where the value is, as the file has it
 */
record Save(
    String name,
    boolean optional,
    String source,
    BiFunction<FetchedPage, Scope, Optional<String>> find) {
  private static final List<String> KINDS =
      List.of("body", "json", "css", "header", "query", "cookie");
  private static final Pattern WITH_ATTRIBUTE = Pattern.compile("(.+)@([\\w:-]+)");

  static Save read(String key, Node node, Vocabulary vocabulary) {
    boolean optional = key.endsWith("?");
    String name = optional ? key.substring(0, key.length() - 1) : key;
    vocabulary.defineSaved(name, node);
    TemplateParser templates = vocabulary.templates(Vocabulary.Place.RESPONSE);
    return new Save(name, optional, node.text(), finder(node, templates));
  }

  private static BiFunction<FetchedPage, Scope, Optional<String>> finder(
      Node node, TemplateParser templates) {
    String[] parts = node.text().split(":", 2);
    String kind = parts[0].strip();
    if (!KINDS.contains(kind)) {
      throw node.error(
          "must say where the value is, as in json:/token. " + Spelling.advice(kind, KINDS));
    }
    if (kind.equals("body") != (parts.length == 1)) {
      throw node.error("must be body alone, or a kind and a name, as in header:Location.");
    }
    String argument = parts[parts.length - 1].strip();
    if (kind.equals("css")) {
      return css(argument, node);
    }
    Template name =
        kind.equals("json")
            ? Condition.pointer(argument, node, templates)
            : templates.parse(argument, node);
    return switch (kind) {
      case "json" -> (page, scope) -> page.response().json(name.text(scope));
      case "header" -> (page, scope) -> page.response().header(name.text(scope));
      case "query" -> (page, scope) -> page.query(name.text(scope));
      case "cookie" -> (page, scope) -> cookie(name.text(scope), scope);
      default -> (page, scope) -> Optional.of(page.response().body());
    };
  }

  private static Optional<String> cookie(String name, Scope scope) {
    return scope.attempt().cookies().stream()
        .filter(cookie -> cookie.name().equals(name))
        .reduce((earlier, later) -> later)
        .map(cookie -> cookie.value().reveal());
  }

  private static BiFunction<FetchedPage, Scope, Optional<String>> css(String argument, Node node) {
    Matcher split = WITH_ATTRIBUTE.matcher(argument);
    if (!split.matches()) {
      String css = FetchedPage.selector(argument, node);
      return (page, scope) -> page.first(css).map(Save::content);
    }
    String css = FetchedPage.selector(split.group(1), node);
    String attribute = split.group(2);
    return (page, scope) ->
        page.first(css).filter(found -> found.hasAttr(attribute)).map(e -> e.attr(attribute));
  }

  private static String content(Element element) {
    return element.nameIs("script") ? element.data().strip() : element.text();
  }
}
