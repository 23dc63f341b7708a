package dev.usher.adapters.internal.template;

import dev.usher.adapters.internal.yaml.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Parses the templates of one part of a file, and remembers which variables they use. */
public final class TemplateParser {
  private final List<Template> parsed = new ArrayList<>();

  public Template parse(Node node) {
    return parse(node.text(), node);
  }

  /** Parses a key, or a piece of a value, that is written at this node. */
  public Template parse(String text, Node at) {
    Template template = Template.parse(text, at.position());
    parsed.add(template);
    return template;
  }

  /** Parses a URL, which must start with a scheme or a variable. */
  public Template parseUrl(Node node) {
    String text = node.text().strip();
    if (!text.matches("(?is)(https?://|\\$\\{).*")) {
      throw node.error("must start with http://, https:// or a variable, as in ${api}/login.");
    }
    return parse(text, node);
  }

  /** Parses the keys and values of a map, in order. */
  public Map<Template, Template> parseMap(Node node) {
    Map<Template, Template> map = new LinkedHashMap<>();
    node.entries().forEach((key, value) -> map.put(parse(key, value), parse(value)));
    return map;
  }

  /** Parses a map of HTTP headers. */
  public Map<Template, Template> parseHeaders(Node node) {
    node.entries()
        .forEach(
            (name, value) -> {
              if (!name.replaceAll("\\$\\{[^}]*}", "x").matches("[\\w!#$%&'*+.^`|~-]+")) {
                throw value.error("is not a valid name for a header.");
              }
            });
    return parseMap(node);
  }

  List<Template> all() {
    return List.copyOf(parsed);
  }

  /** The variables used so far. */
  public Set<String> names() {
    return parsed.stream()
        .flatMap(template -> template.names().stream())
        .flatMap(Vocabulary::namesIn)
        .collect(Collectors.toUnmodifiableSet());
  }
}
