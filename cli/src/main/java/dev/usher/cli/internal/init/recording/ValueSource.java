package dev.usher.cli.internal.init.recording;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.secret.internal.SecretNames;
import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;

/**
 * Where in a response a value came from.
 *
 * @param extractor as {@code save} writes it, such as {@code json:/token}
 * @param label what the app calls the value there
 */
public record ValueSource(RecordedExchange exchange, String extractor, String label) {
  /** A run of the characters that tokens are made of. */
  public static final Pattern WORD = Pattern.compile("[\\w.~+/=%|$-]{12,}");

  /** Starts an extractor that is a regular expression for the body. */
  public static final String PATTERN = "pattern:";

  private static final Pattern NAME =
      Pattern.compile("(?i)[\\w-]*(csrf|xsrf|token|nonce|key|challenge)[\\w-]*");

  /** The generated-looking parts of a text, such as the token in {@code Bearer ...}. */
  public static Stream<String> tokensIn(String text) {
    return WORD.matcher(text).results().map(it -> it.group()).filter(SecretNames::isTokenLike);
  }

  /** The first of these responses that holds the value. */
  public static Optional<ValueSource> of(String value, Collection<RecordedExchange> among) {
    return among.stream().flatMap(exchange -> in(exchange, value)).findFirst();
  }

  private static Stream<ValueSource> in(RecordedExchange exchange, String value) {
    return Stream.of(
            json(exchange, value),
            body(exchange, value),
            html(exchange, value),
            header(exchange, value),
            cookie(exchange, value),
            redirect(exchange, value),
            inText(exchange, value))
        .flatMap(sources -> sources);
  }

  private static Stream<ValueSource> json(RecordedExchange exchange, String value) {
    Optional<JsonNode> tree = JsonTrees.parse(value);
    return JsonTrees.nodes(exchange.json()).entrySet().stream()
        .filter(
            node ->
                node.getValue().isValueNode()
                    ? node.getValue().asText().equals(value)
                    : tree.filter(node.getValue()::equals).isPresent())
        .map(Map.Entry::getKey)
        .map(
            pointer ->
                pointer.isEmpty()
                    ? new ValueSource(exchange, "body", "response")
                    : new ValueSource(
                        exchange, "json:" + pointer, pointer.substring(pointer.lastIndexOf('/'))));
  }

  private static Stream<ValueSource> body(RecordedExchange exchange, String value) {
    return Stream.of(new ValueSource(exchange, "body", "token"))
        .filter(unused -> exchange.body().equals(value));
  }

  private static Stream<ValueSource> html(RecordedExchange exchange, String value) {
    return exchange.html().stream()
        .flatMap(page -> page.getAllElements().stream())
        .flatMap(
            element ->
                element.attributes().asList().stream()
                    .filter(attribute -> attribute.getValue().equals(value))
                    .map(attribute -> attribute(exchange, element, attribute)));
  }

  private static ValueSource attribute(
      RecordedExchange exchange, Element element, Attribute attribute) {
    String key = attribute.getKey();
    String name = element.attr("name");
    boolean named = name.matches("[\\w.:-]+") && !key.equals("name");
    String selector = element.tagName() + (named ? "[name=" + name + "]" : "[" + key + "]");
    return new ValueSource(exchange, "css:" + selector + "@" + key, named ? name : key);
  }

  private static Stream<ValueSource> header(RecordedExchange exchange, String value) {
    return exchange.last().headers.names().stream()
        .filter(name -> value.equals(exchange.last().headers.get(name)))
        .map(name -> new ValueSource(exchange, "header:" + name, name));
  }

  private static Stream<ValueSource> cookie(RecordedExchange exchange, String value) {
    return exchange.cookiesSet().entrySet().stream()
        .filter(cookie -> cookie.getValue().equals(value))
        .map(cookie -> new ValueSource(exchange, "cookie:" + cookie.getKey(), cookie.getKey()));
  }

  private static Stream<ValueSource> redirect(RecordedExchange exchange, String value) {
    return exchange.first().target().stream()
        // An OAuth provider is asked to answer in the query, wherever it answered the page.
        .map(
            url ->
                url.fragment() == null
                    ? url
                    : url.newBuilder().encodedQuery(url.encodedFragment()).build())
        .flatMap(
            url ->
                url.queryParameterNames().stream()
                    .filter(it -> value.equals(url.queryParameter(it))))
        .map(name -> new ValueSource(exchange, "query:" + name, name));
  }

  /** A value in a page's script, or in an element of its own, is found by the name before it. */
  private static Stream<ValueSource> inText(RecordedExchange exchange, String value) {
    String body = exchange.body();
    int at =
        exchange.html().isPresent() && WORD.matcher(value).matches() ? body.indexOf(value) : -1;
    if (at < 0) {
      return Stream.empty();
    }
    String before = body.substring(Math.max(0, at - 200), at);
    return NAME.matcher(before)
        .results()
        .sorted(Comparator.comparingInt((MatchResult name) -> -name.start()))
        .filter(name -> !before.substring(name.start()).contains("\n"))
        .map(
            name -> {
              String literal =
                  before.substring(name.start()).replaceAll("[\\\\^$.|?*+()\\[\\]{}]", "\\\\$0");
              return new ValueSource(
                  exchange, PATTERN + literal + "([\\w.~+/=%|$-]+)", name.group());
            })
        .filter(source -> source.findsFirst(value))
        .limit(1);
  }

  private boolean findsFirst(String value) {
    Matcher first = Pattern.compile(extractor.substring(PATTERN.length())).matcher(exchange.body());
    return first.find() && first.group(1).equals(value);
  }
}
