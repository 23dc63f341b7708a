package dev.usher.adapters.internal.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.adapters.internal.html.FetchedPage;
import dev.usher.adapters.internal.template.Scope;
import dev.usher.adapters.internal.template.Template;
import dev.usher.adapters.internal.template.TemplateParser;
import dev.usher.adapters.internal.template.Vocabulary;
import dev.usher.adapters.internal.yaml.Node;
import dev.usher.adapters.internal.yaml.Spelling;
import java.net.URLDecoder;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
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
      List.of("body", "json", "css", "header", "query", "cookie", "value");
  private static final List<String> KEYS = List.of("from", "pattern", "decode");
  private static final Pattern WITH_ATTRIBUTE = Pattern.compile("(.+)@([\\w:-]+)");

  static Save read(String key, Node node, Vocabulary vocabulary) {
    boolean optional = key.endsWith("?");
    String name = optional ? key.substring(0, key.length() - 1) : key;
    vocabulary.defineSaved(name, node);
    return finding(name, optional, node, vocabulary);
  }

  /** A place in an answer that is read, and not kept as a variable. */
  static Save unnamed(Node node, Vocabulary vocabulary) {
    return finding("", false, node, vocabulary);
  }

  private static Save finding(String name, boolean optional, Node node, Vocabulary vocabulary) {
    if (!node.isMap()) {
      return new Save(name, optional, node.text(), finder(node, vocabulary));
    }
    Optional<Node> from = node.allowing(KEYS).find("from");
    var place =
        from.map(it -> finder(it, vocabulary)).orElse((page, scope) -> Optional.of(page.text()));
    Optional<Pattern> pattern = node.find("pattern").map(Save::pattern);
    String encoding = node.find("decode").map(it -> it.choice(List.of("url", "base64"))).orElse("");
    String source = from.map(Node::text).orElse("text");
    return new Save(
        name,
        optional,
        source + pattern.map(it -> " that matches " + it).orElse(""),
        (page, scope) ->
            place
                .apply(page, scope)
                .flatMap(text -> pattern.isEmpty() ? Optional.of(text) : match(pattern.get(), text))
                .flatMap(text -> decoded(text, encoding)));
  }

  /** The kind of place, such as {@code json}. */
  String kind() {
    return source.split("[: ]", 2)[0];
  }

  private static Pattern pattern(Node node) {
    try {
      return Pattern.compile(node.text());
    } catch (PatternSyntaxException e) {
      throw node.error("is not a regular expression: " + e.getDescription() + ".");
    }
  }

  private static Optional<String> match(Pattern pattern, String text) {
    return pattern
        .matcher(text)
        .results()
        .findFirst()
        .map(it -> it.group(Math.min(1, it.groupCount())));
  }

  private static Optional<String> decoded(String text, String encoding) {
    try {
      return Optional.of(
          switch (encoding) {
            case "url" -> URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
            case "base64" ->
                new String(
                    Base64.getDecoder().decode(text.replace('-', '+').replace('_', '/')), UTF_8);
            default -> text;
          });
    } catch (IllegalArgumentException notSoEncoded) {
      return Optional.empty();
    }
  }

  private static BiFunction<FetchedPage, Scope, Optional<String>> finder(
      Node node, Vocabulary vocabulary) {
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
    if (kind.equals("value")) {
      Template value = vocabulary.templates(Vocabulary.Place.KEPT).parse(argument, node);
      return (page, scope) -> Optional.of(value.text(scope));
    }
    TemplateParser templates = vocabulary.templates(Vocabulary.Place.RESPONSE);
    Template name =
        kind.equals("json")
            ? Condition.pointer(argument, node, templates)
            : templates.parse(argument, node);
    return switch (kind) {
      case "json" -> (page, scope) -> page.response().json(name.text(scope));
      case "header" -> (page, scope) -> page.response().header(name.text(scope));
      case "query" -> (page, scope) -> page.query(name.text(scope));
      case "cookie" -> (page, scope) -> cookie(name.text(scope), scope);
      default -> (page, scope) -> Optional.of(page.text());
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
    return element.normalName().equals("script") ? element.data().strip() : element.text();
  }
}
