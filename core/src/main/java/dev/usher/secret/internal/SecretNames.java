package dev.usher.secret.internal;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Judges from a field's name, and the look of its value, whether it holds a secret. */
public final class SecretNames {
  private static final int LONGEST_NAME = 100;
  private static final Pattern WORD_BREAK = Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|[^A-Za-z0-9]+");

  // The last word decides: access_token is a secret, token_type and password_hint are not.
  private static final Pattern ALWAYS =
      Pattern.compile(
          "(?:.*(?:pass ?(?:word|wd|phrase|code)|secret|token|authorization|credentials?"
              + "|(?:api|access|private|secret) ?key|sess(?:ion)?id|saml ?response)"
              + "|(?:.* )?(?:pass|pwd|pw|pin|[th]?otp|jwt|bearer|cookie|csrf|xsrf|cvv|cvc|csc"
              + "|assertion|code verifier|(?:card|cc) ?(?:number|num)|totp seed"
              + "|(?:[th]?otp|mfa|2fa|sms|auth|authorization|device|verification|security"
              + "|recovery|backup|one time) ?code))"
              + " ?(?:\\d|confirm|confirmation|again|repeat)?");
  private static final Pattern SOMETIMES =
      Pattern.compile("(?:.* )?(?:code|key|auth|sid|session|session id|ticket|sig|signature|seed)");
  private static final Pattern SECRET_AUTOCOMPLETE =
      Pattern.compile("(?i)-password|one-time-code|cc-(?:number|csc|exp)");
  // A label is a phrase, as in "Card number (no spaces)", so its last word does not decide.
  private static final Pattern SECRET_IN_LABEL =
      Pattern.compile(
          "(?i)\\b(?:pass(?:word|phrase|code)|card number|cv[vc]|authenticator"
              + "|(?:security|verification|authentication|recovery|one.time|\\d.digit) code)\\b");
  private static final Pattern NOT_TYPED_IN =
      Pattern.compile("(?i)submit|button|reset|image|checkbox|radio");
  private static final Pattern ONE_TIME_CODE = Pattern.compile("\\d{6,8}");
  private static final Pattern TOKEN_CHARACTERS = Pattern.compile("[\\w.~+/=%:|!*$-]{12,}+");
  private static final Pattern ORDINARY =
      Pattern.compile(
          "https?(?::|%3A).*|/[a-z/_-]{3,}/.*|\\d{4}-\\d\\d-\\d\\d.*|[\\d.:-]{0,19}"
              + "|[A-Za-z][a-z]*+(?:[-_./:]?[A-Z]?[a-z]{2,}+|[-_./:][A-Z]{2,}+){0,12}+[-_.]?\\d{0,4}"
              + "|[A-Z_]{0,15}");

  private SecretNames() {}

  /** Whether any value under this name is a secret. */
  public static boolean isSecret(String name) {
    return ALWAYS.matcher(words(name)).matches();
  }

  /** Whether this value under this name is a secret. {@code code=DE} is not; a random one is. */
  public static boolean isSecret(String name, String value) {
    String words = words(name);
    if (value.isEmpty() || ALWAYS.matcher(words).matches()) {
      return !value.isEmpty();
    }
    return SOMETIMES.matcher(words).matches()
        && (isTokenLike(value) || (words.equals("code") && ONE_TIME_CODE.matcher(value).matches()));
  }

  /** Whether an HTML field with these attributes takes a password, one-time code or card. */
  public static boolean isSecretField(Map<String, String> attributes) {
    String type = attributes.getOrDefault("type", "");
    if (NOT_TYPED_IN.matcher(type).matches()) {
      return false;
    }
    return type.equalsIgnoreCase("password")
        || SECRET_AUTOCOMPLETE.matcher(attributes.getOrDefault("autocomplete", "")).find()
        // One box of a code that is split over several.
        || "1".equals(attributes.get("maxlength"))
        || Stream.of("name", "id", "label", "aria-label", "placeholder")
            .map(naming -> attributes.getOrDefault(naming, ""))
            .anyMatch(name -> isSecret(name) || SECRET_IN_LABEL.matcher(name).find());
  }

  /** Whether a value has the length, first digit and Luhn check digit of a payment card. */
  public static boolean isCardNumber(String value) {
    String digits = value.replaceAll("[ -]", "");
    if (!digits.matches("[2-6]\\d{13,18}")) {
      return false;
    }
    int sum = 0;
    for (int fromEnd = 0; fromEnd < digits.length(); fromEnd++) {
      int weighted = (digits.charAt(digits.length() - 1 - fromEnd) - '0') * (1 + fromEnd % 2);
      sum += weighted / 10 + weighted % 10;
    }
    return sum % 10 == 0;
  }

  /** Whether some value under this name would be a secret. */
  static boolean maybeSecret(String name) {
    String words = words(name);
    return ALWAYS.matcher(words).matches() || SOMETIMES.matcher(words).matches();
  }

  /** Whether a value looks generated, unlike a word, a number, a date or a URL. */
  public static boolean isTokenLike(String value) {
    return TOKEN_CHARACTERS.matcher(value).matches() && !ORDINARY.matcher(value).matches();
  }

  private static String words(String name) {
    String end = name.substring(Math.max(0, name.length() - LONGEST_NAME));
    String unescaped = end.replace("%5B", " ").replace("%5D", " ");
    return WORD_BREAK.matcher(unescaped).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
  }
}
