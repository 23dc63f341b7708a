package dev.usher.cli.internal.init;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;

/**
 * Where in a response a value came from.
 *
 * @param extractor as {@code save} writes it, such as {@code json:/token}
 * @param label what the app calls the value there
 */
record Source(Exchange exchange, String extractor, String label) {
  /** The first of these responses that holds the value. */
  static Optional<Source> of(String value, Collection<Exchange> among) {
    return among.stream().flatMap(exchange -> in(exchange, value)).findFirst();
  }

  private static Stream<Source> in(Exchange exchange, String value) {
    return Stream.of(
            json(exchange, value),
            body(exchange, value),
            html(exchange, value),
            header(exchange, value),
            cookie(exchange, value),
            redirect(exchange, value))
        .flatMap(sources -> sources);
  }

  private static Stream<Source> json(Exchange exchange, String value) {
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
                    ? new Source(exchange, "body", "response")
                    : new Source(
                        exchange, "json:" + pointer, pointer.substring(pointer.lastIndexOf('/'))));
  }

  private static Stream<Source> body(Exchange exchange, String value) {
    return Stream.of(new Source(exchange, "body", "token"))
        .filter(unused -> exchange.body().equals(value));
  }

  private static Stream<Source> html(Exchange exchange, String value) {
    return exchange.html().stream()
        .flatMap(page -> page.getAllElements().stream())
        .flatMap(
            element ->
                element.attributes().asList().stream()
                    .filter(attribute -> attribute.getValue().equals(value))
                    .map(attribute -> attribute(exchange, element, attribute)));
  }

  private static Source attribute(Exchange exchange, Element element, Attribute attribute) {
    String key = attribute.getKey();
    String name = element.attr("name");
    boolean named = name.matches("[\\w.:-]+") && !key.equals("name");
    String selector = element.tagName() + (named ? "[name=" + name + "]" : "[" + key + "]");
    return new Source(exchange, "css:" + selector + "@" + key, named ? name : key);
  }

  private static Stream<Source> header(Exchange exchange, String value) {
    return exchange.last().headers.names().stream()
        .filter(name -> value.equals(exchange.last().headers.get(name)))
        .map(name -> new Source(exchange, "header:" + name, name));
  }

  private static Stream<Source> cookie(Exchange exchange, String value) {
    return exchange.cookiesSet().entrySet().stream()
        .filter(cookie -> cookie.getValue().equals(value))
        .map(cookie -> new Source(exchange, "cookie:" + cookie.getKey(), cookie.getKey()));
  }

  private static Stream<Source> redirect(Exchange exchange, String value) {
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
        .map(name -> new Source(exchange, "query:" + name, name));
  }
}
