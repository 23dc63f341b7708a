package dev.usher.secret.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds one string, however its punctuation is escaped. Encoders disagree on which characters to
 * escape and are often stacked, so each character may have any of its spellings.
 */
final class Needle {
  /** What may surround a match. */
  enum Fit {
    ANYWHERE("", ""),
    // An escape such as %20 or \n ends in a letter or digit, yet separates words.
    WHOLE_WORD(
        "(?:(?<![A-Za-z0-9])(?<!\\d\\.)|(?<=%\\p{XDigit}{2}|\\\\[nrt]|\\\\u\\p{XDigit}{4}))",
        "(?![A-Za-z0-9]|\\.\\d)"),
    // The characters on either side hold a few bits of the secret too.
    BASE64("[A-Za-z0-9+/_-]?", "[A-Za-z0-9+/_-]?");

    private final String before;
    private final String after;

    Fit(String before, String after) {
      this.before = before;
      this.after = after;
    }
  }

  private static final Pattern PUNCTUATION = Pattern.compile("[^A-Za-z0-9]+");
  private static final String BACKSLASH = "(?:\\\\|%5[cC])";
  private static final Map<Character, String> OTHER_SPELLINGS =
      Map.of(
          ' ', "\\+|%2[bB]|&nbsp;",
          '"', "&quot;",
          '\'', "&apos;|''",
          '&', "&amp;",
          '<', "&lt;",
          '>', "&gt;",
          '\n', BACKSLASH + "{1,8}n",
          '\r', BACKSLASH + "{1,8}r",
          '\t', BACKSLASH + "{1,8}t");

  private final String target;
  private final Fit fit;
  private final String anchor;
  // Most needles never meet their anchor. Two threads that both compile it do no harm.
  private volatile @Nullable Pattern pattern;

  Needle(String target, Fit fit) {
    this.target = target;
    this.fit = fit;
    anchor =
        Arrays.stream(PUNCTUATION.split(target))
            .max(Comparator.comparingInt(String::length))
            .orElse("");
  }

  void find(String text, List<Span> found) {
    if (text.length() < target.length() || !text.contains(anchor)) {
      return;
    }
    Pattern compiled = pattern;
    if (compiled == null) {
      compiled = compile();
      pattern = compiled;
    }
    Matcher match = compiled.matcher(text);
    while (match.find()) {
      found.add(new Span(match.start(), match.end()));
    }
  }

  private Pattern compile() {
    StringBuilder regex = new StringBuilder(fit.before);
    target.codePoints().forEach(c -> regex.append(spellings(c)));
    return Pattern.compile(regex.append(fit.after).toString());
  }

  private static String spellings(int codePoint) {
    String plain = Character.toString(codePoint);
    if (codePoint < 128 && Character.isLetterOrDigit(codePoint)) {
      return plain;
    }
    StringBuilder percent = new StringBuilder();
    for (byte b : plain.getBytes(UTF_8)) {
      percent.append("%%(?:25){0,2}%02x".formatted(b));
    }
    StringBuilder unicode = new StringBuilder();
    plain.chars().forEach(unit -> unicode.append(BACKSLASH + "{1,8}u" + "%04x".formatted(unit)));

    // The plain character goes last, or a final "%" would match just the start of "%25".
    List<String> forms = new ArrayList<>();
    forms.add("(?i:" + unicode + "|&#0*" + codePoint + ";|&#x0*%x;)".formatted(codePoint));
    if (OTHER_SPELLINGS.containsKey(plain.charAt(0))) {
      forms.add(OTHER_SPELLINGS.get(plain.charAt(0)));
    }
    String direct = "(?i:" + percent + ")|\\x{%x}".formatted(codePoint);
    boolean takesBackslash = "\"'/\\".contains(plain);
    forms.add(takesBackslash ? BACKSLASH + "{0,7}(?:" + direct + ")" : direct);
    return "(?:" + String.join("|", forms) + ")";
  }
}
