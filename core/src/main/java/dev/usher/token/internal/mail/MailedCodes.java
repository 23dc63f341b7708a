package dev.usher.token.internal.mail;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the login code in a message, among its dates, prices, postcodes and order numbers. */
final class MailedCodes {
  private static final Pattern NAMES_CODE =
      Pattern.compile(
          "(?iU)(?<!promo |coupon |discount |zip |postal |post|area |qr |bar|error |rabatt)"
              + "(code|\\botp\\b|\\bpin\\b|token|one.time|c[oó]digo|codice|\\bk[oó]d|kode?n?\\b|koodi|код|コード|码|碼|코드|인증번호|رمز)");

  private static final String DIGITS =
      "\\d(?: \\d){3,7}|\\d\\d(?: \\d\\d){2,3}|\\d{3}(?:[ -]\\d{3}){2}|\\d{3,4}[ -]\\d{3,4}|\\d{4,10}";

  private static final String WITH_LETTERS =
      "(?=[\\d-]{0,22}[A-Za-z])[A-Za-z0-9]{3,5}(?:-[A-Za-z0-9]{3,5}){1,3}|[A-Za-z0-9]{5,12}";

  /** A whole run of either kind, which is no part of a price, a date, an id or a length of time. */
  private static final Pattern CANDIDATE =
      Pattern.compile(
          "(?<![A-Za-z0-9#+$€£@/]|\\d[-.,: ]|-[A-Za-z0-9]{1,5}-)"
              + ("(" + DIGITS + "|" + WITH_LETTERS + ")")
              + "(?![A-Za-z0-9%€@/]|[-.,: ]\\d|-[A-Za-z0-9]{2}| (?i:second|sekund|segund|minut))");

  /** An app under test often calls itself by its host and port. */
  private static final Pattern ADDRESS =
      Pattern.compile(MailText.URL.pattern() + "|(localhost|\\w\\.[a-z]{2,12}):\\d{2,5}\\b");

  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
  private static final int NEAR = 40;

  private MailedCodes() {}

  /** The codes that are likeliest. More than one means that they cannot be told apart. */
  static Set<String> in(MailText mail, @Nullable Pattern given) {
    if (given != null) {
      return given
          .matcher(String.join("\n", mail.lines()))
          .results()
          .map(match -> match.group(Math.min(1, match.groupCount())))
          .filter(code -> code != null && !code.isBlank())
          .collect(Collectors.toSet());
    }
    List<String> lines =
        mail.lines().stream().map(line -> ADDRESS.matcher(line).replaceAll(" ")).toList();
    if (lines.stream().noneMatch(line -> NAMES_CODE.matcher(line).find())) {
      return Set.of();
    }
    TreeMap<Integer, Set<String>> byRank = new TreeMap<>();
    for (int at = 0; at < lines.size(); at++) {
      String line = lines.get(at);
      boolean announced =
          lines.subList(Math.max(0, at - 2), at).stream()
              .anyMatch(above -> NAMES_CODE.matcher(above).find());
      for (MatchResult match : CANDIDATE.matcher(line).results().toList()) {
        int rank = rank(line, match, announced);
        if (rank > 0) {
          byRank.computeIfAbsent(rank, unused -> new HashSet<>()).add(typed(match.group()));
        }
      }
    }
    return byRank.isEmpty() ? Set.of() : byRank.lastEntry().getValue();
  }

  private static int rank(String line, MatchResult match, boolean announced) {
    String code = match.group();
    boolean alone = line.length() <= code.length() + 4 && line.replace(code, "").matches("\\P{L}*");
    boolean hasDigit = code.chars().anyMatch(Character::isDigit);
    boolean capitals = code.equals(code.toUpperCase(Locale.ROOT));
    String before = line.substring(Math.max(0, match.start() - NEAR), match.start());
    String after = line.substring(match.end(), Math.min(line.length(), match.end() + NEAR));
    boolean named = NAMES_CODE.matcher(before).find() || NAMES_CODE.matcher(after).find();
    boolean setOff = (alone && announced) || (named && before.matches("(?is).*([:：]|\\bis) ?"));
    if (setOff && !hasDigit && isNoWord(code, capitals)) {
      return 4;
    }
    // Letters alone may be a word, and small ones with a digit a name.
    if (!hasDigit || !capitals || YEAR.matcher(code).matches()) {
      return setOff && (hasDigit || capitals) ? 2 : 0;
    }
    return setOff ? 4 : named ? 3 : alone ? 1 : 0;
  }

  /** Words have vowels, and are seldom joined in groups of one length. */
  private static boolean isNoWord(String letters, boolean capitals) {
    List<Integer> groups = Stream.of(letters.split("-")).map(String::length).toList();
    return (groups.size() >= (capitals ? 2 : 3) && Set.copyOf(groups).size() == 1)
        || (capitals && letters.matches("[^AEIOUY]+"));
  }

  /** Digits are grouped for the eye. A dash among letters is part of the code. */
  private static String typed(String code) {
    return code.matches("[\\d -]+") ? code.replaceAll("\\D", "") : code;
  }
}
