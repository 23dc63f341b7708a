package dev.usher.adapters.internal.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.adapters.internal.yaml.Position;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Text with variables. It is split once, at load, so a value is never searched for more variables.
 */
public final class Template {
  private static final Pattern MARK = Pattern.compile("\\$\\$\\{|\\$\\{(?:([^${}]*+)})?");
  private static final Pattern BASE_URL = Pattern.compile("(?i)https?://[^?#]*");
  private static final Pattern DOT_SEGMENT = Pattern.compile("\\.\\.?");

  private final Position position;
  private final List<String> names;

  /** What comes before each name, and after the last. */
  private final List<String> literals;

  private Template(Position position, List<String> literals, List<String> names) {
    this.position = position;
    this.literals = List.copyOf(literals);
    this.names = List.copyOf(names);
  }

  public static Template parse(String text, Position position) {
    List<String> literals = new ArrayList<>();
    List<String> names = new ArrayList<>();
    StringBuilder literal = new StringBuilder();
    Matcher mark = MARK.matcher(text);
    while (mark.find()) {
      if (mark.group().equals("$${")) {
        mark.appendReplacement(literal, "\\${");
      } else if (mark.group(1) == null) {
        throw position.error("has a ${ with no }. Write $${ for those two characters themselves.");
      } else {
        mark.appendReplacement(literal, "");
        literals.add(literal.toString());
        literal.setLength(0);
        names.add(mark.group(1).strip());
      }
    }
    literals.add(mark.appendTail(literal).toString());
    return new Template(position, literals, names);
  }

  public Position position() {
    return position;
  }

  public List<String> names() {
    return names;
  }

  /** Whether it is this word, in any case, and has no variable. */
  public boolean is(String word) {
    return names.isEmpty() && literals.get(0).equalsIgnoreCase(word);
  }

  /** The variable's name, if the template is one variable and nothing else. */
  public Optional<String> soleName() {
    return literals.equals(List.of("", "")) ? Optional.of(names.get(0)) : Optional.empty();
  }

  /** The text with each value as it is. The caller encodes the whole. */
  public String text(Variables variables) {
    StringBuilder text = new StringBuilder(literals.get(0));
    for (int i = 0; i < names.size(); i++) {
      text.append(value(i, variables)).append(literals.get(i + 1));
    }
    return text.toString();
  }

  /** The text as a URL, with each value encoded for the part that it lands in. */
  public String url(Variables variables) {
    StringBuilder url = new StringBuilder(literals.get(0));
    for (int i = 0; i < names.size(); i++) {
      String value = value(i, variables);
      boolean inQuery = url.indexOf("?") >= 0 || url.indexOf("#") >= 0;
      if (!inQuery && (variables.isSetting(names.get(i)) || isLink(i, value, variables))) {
        url.append(value);
      } else if (!inQuery && DOT_SEGMENT.matcher(value).matches()) {
        throw position.error("${" + names.get(i) + "} is only dots, which no URL's path can hold.");
      } else {
        url.append(URLEncoder.encode(value, UTF_8).replace("+", "%20"));
      }
      url.append(literals.get(i + 1));
    }
    return url.toString();
  }

  /** A saved link is either the start of the URL, or a path that directly follows a setting. */
  private boolean isLink(int index, String value, Variables variables) {
    if (index > 1 || !String.join("", literals.subList(0, index + 1)).isEmpty()) {
      return false;
    }
    return index == 0 || (variables.isSetting(names.get(0)) && value.startsWith("/"));
  }

  /**
   * As much of the URL as settings alone decide, without its query. Empty if data has a say in the
   * origin.
   */
  public Optional<String> fixedUrl(Variables settings) {
    int fixed = (int) names.stream().takeWhile(settings::isSetting).count();
    String start =
        new Template(position, literals.subList(0, fixed + 1), names.subList(0, fixed))
            .text(settings);
    String beforeQuery = start.split("[?#]", -1)[0];
    if (fixed == names.size() || !beforeQuery.equals(start)) {
      return Optional.of(beforeQuery);
    }
    int lastSlash = start.lastIndexOf('/');
    return lastSlash > start.indexOf("://") + 2
        ? Optional.of(start.substring(0, lastSlash))
        : Optional.empty();
  }

  private String value(int index, Variables variables) {
    String name = names.get(index);
    String value = variables.value(name, position);
    boolean wouldDoubleSlash =
        value.endsWith("/")
            && literals.get(index + 1).startsWith("/")
            && variables.isSetting(name)
            && BASE_URL.matcher(value).matches();
    return wouldDoubleSlash ? value.replaceFirst("/+$", "") : value;
  }
}
