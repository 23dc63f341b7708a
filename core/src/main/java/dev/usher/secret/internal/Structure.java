package dev.usher.secret.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds secrets by where they stand in text, without knowing them. Pages choose this text, so every
 * pattern takes time in proportion to its length.
 */
final class Structure {
  // In these two lists, a pattern's first group is the secret.
  private static final List<Pattern> UNMISTAKABLE =
      List.of(
          Pattern.compile(
              "(eyJ(?<=(?:^|[^\\w-]|%\\w\\w|\\\\[nrt])eyJ)[\\w-]{8,}+(?:\\.[\\w-]*+\\.[\\w-]++){1,2}"
                  + "|eyJ(?<![\\w-]eyJ)[\\w-]{8,}+\\.eyJ[\\w-]*+)"),
          Pattern.compile("(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\\w\\s+/=\\\\]{32,}+)"));
  private static final List<Pattern> SHAPES =
      List.of(
          Pattern.compile("\\b(?:Bearer|Basic) (?![A-Za-z][a-z-]*+(?![\\w=]))([\\w.~+/=-]{8,}+)"),
          Pattern.compile("://[^\\s/:@\"'<>]*+:([^\\s/@\"'<>]++)@"),
          // Playwright's call log quotes what was typed, and does not escape it.
          Pattern.compile(
              "(?m)(?:^ *+|- )(?:\\w++\\.)?(?:fill|type|pressSequentially|insertText)"
                  + "\\(\"((?s:.{1,4096}?))\"\\)(?:$|\\e)"));

  private static final Pattern HEADER_LINE =
      Pattern.compile("(?m)^(?:\\e\\[2m)?[ \\t<>-]*+([\\w-]++): ++([^\\r\\n\\e]++)");
  private static final Pattern PARAMETER =
      Pattern.compile("(?:^|(?<=[?&#;\\s\"'(,]))([\\w.%\\[\\]$-]++)=");
  private static final Pattern PARAMETER_VALUE = Pattern.compile("[^&#;\\s\"<>\\\\]++");
  private static final Pattern MULTIPART =
      Pattern.compile("; name=\"([^\"\\r\\n]{1,100}+)\"\\r?\\n\\r?\\n([^\\r\\n]++)");
  private static final Pattern QUOTED_FIELD =
      Pattern.compile("(?<![\\w$.-])([\\w$.-]++)(?:\\\\*+[\"'])?\\s*+[:=]\\s*+(\\\\*+)([\"'])");
  private static final Pattern BARE_FIELD =
      Pattern.compile("\"([\\w$.-]++)\\\\*+\"\\s*+:\\s*+(\\d++)|[{,] ?([\\w$]++): (?=[^\"'{\\[])");
  private static final Pattern BARE_VALUE =
      Pattern.compile("(?!(?:true|false|null|undefined)\\b)[^,}\\r\\n]++");
  private static final Pattern TAG = Pattern.compile("(?i)<(?:input|meta)\\s[^<>]*+");
  private static final Pattern ATTRIBUTE =
      Pattern.compile("(?<=\\s)([\\w-]++)=(?:\"([^\"]*+)\"|'([^']*+)'|([^\\s\"']++))");
  private static final Pattern COOKIE_VALUE = Pattern.compile("(?:^|;)[^=;]*+=([^;]++)");
  private static final Pattern SET_COOKIE_VALUE = Pattern.compile("(?m)^[^=;\\n]*+=([^;\\n]++)");
  private static final Pattern SCHEME = Pattern.compile("(?i)(?:Bearer|Basic|Digest|DPoP|Token) +");

  private final String text;
  private final List<Span> found = new ArrayList<>();

  private Structure(String text) {
    this.text = text;
  }

  static List<Span> inText(String text) {
    Structure search = new Structure(text);
    search.shapes(UNMISTAKABLE);
    search.shapes(SHAPES);
    search.headerLines();
    search.parameters();
    search.quotedFields();
    search.bareFields();
    search.multipartFields();
    search.tags();
    return search.found;
  }

  /** Only JWTs and private keys, which are secrets wherever they stand. */
  static List<Span> unmistakable(String text) {
    Structure search = new Structure(text);
    search.shapes(UNMISTAKABLE);
    return search.found;
  }

  /** The secret parts of a header's value. Cookie names and the auth scheme stay readable. */
  static List<Span> inHeader(String name, String value) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (lower.equals("cookie") || lower.equals("set-cookie")) {
      Pattern values = lower.equals("cookie") ? COOKIE_VALUE : SET_COOKIE_VALUE;
      if (value.contains("=")) {
        return values.matcher(value).results().map(m -> new Span(m.start(1), m.end(1))).toList();
      }
    }
    if (!SecretNames.isSecret(name, value) || lower.startsWith("access-control-")) {
      return List.of();
    }
    Matcher scheme = SCHEME.matcher(value);
    return List.of(new Span(scheme.lookingAt() ? scheme.end() : 0, value.length()));
  }

  private void shapes(List<Pattern> shapes) {
    for (Pattern shape : shapes) {
      shape.matcher(text).results().forEach(match -> add(match.start(1), match.end(1)));
    }
  }

  private void headerLines() {
    Matcher line = HEADER_LINE.matcher(text);
    while (line.find()) {
      for (Span span : inHeader(line.group(1), line.group(2))) {
        add(line.start(2) + span.start(), line.start(2) + span.end());
      }
    }
  }

  private void parameters() {
    Matcher name = PARAMETER.matcher(text);
    Matcher value = PARAMETER_VALUE.matcher(text);
    int judged = 0;
    while (name.find()) {
      if (name.end() > judged
          && SecretNames.maybeSecret(name.group(1))
          && !text.startsWith("'", name.end())
          && value.region(name.end(), text.length()).lookingAt()) {
        addIfSecret(name.group(1), value.start(), value.end());
        judged = value.end();
      }
    }
  }

  private void quotedFields() {
    Matcher field = QUOTED_FIELD.matcher(text);
    int judged = 0;
    while (field.find()) {
      if (field.end() > judged && SecretNames.maybeSecret(field.group(1))) {
        judged = endOfString(field.end(), field.group(3).charAt(0), field.group(2).length());
        addIfSecret(field.group(1), field.end(), judged);
      }
    }
  }

  /**
   * Where a string's content ends. In JSON inside JSON, the closing quote has as many backslashes
   * as the opening one, after any whole escaped backslashes.
   */
  private int endOfString(int start, char quote, int depth) {
    int backslashes = 0;
    for (int i = start; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n' || (c == quote && backslashes % (2 * depth + 2) == depth)) {
        return c == quote ? i - depth : i;
      }
      backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return text.length();
  }

  /** JSON numbers, and objects as a browser's console prints them. */
  private void bareFields() {
    Matcher field = BARE_FIELD.matcher(text);
    Matcher value = BARE_VALUE.matcher(text);
    while (field.find()) {
      if (field.group(1) != null) {
        addIfSecret(field.group(1), field.start(2), field.end(2));
      } else if (SecretNames.maybeSecret(field.group(3))
          && value.region(field.end(), text.length()).lookingAt()) {
        addIfSecret(field.group(3), value.start(), value.end());
      }
    }
  }

  private void multipartFields() {
    MULTIPART.matcher(text).results().forEach(m -> addIfSecret(m.group(1), m.start(2), m.end(2)));
  }

  private void tags() {
    Matcher tag = TAG.matcher(text);
    Matcher attribute = ATTRIBUTE.matcher(text);
    while (tag.find()) {
      Map<String, String> attributes = new HashMap<>();
      List<Span> values = new ArrayList<>();
      attribute.region(tag.start(), tag.end());
      while (attribute.find()) {
        int group = attribute.start(2) >= 0 ? 2 : attribute.start(3) >= 0 ? 3 : 4;
        String name = attribute.group(1).toLowerCase(Locale.ROOT);
        attributes.put(name, attribute.group(group));
        if (name.equals("value") || name.equals("content")) {
          values.add(new Span(attribute.start(group), attribute.end(group)));
        }
      }
      if (SecretNames.isSecretField(attributes)) {
        values.forEach(value -> add(value.start(), value.end()));
      }
    }
  }

  private void addIfSecret(String name, int start, int end) {
    if (start < end && SecretNames.isSecret(name, text.substring(start, end))) {
      add(start, end);
    }
  }

  private void add(int start, int end) {
    if (start < end) {
      found.add(new Span(start, end));
    }
  }
}
