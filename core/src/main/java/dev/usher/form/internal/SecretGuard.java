package dev.usher.form.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Knows what one login has typed, and which requests would take that astray: to an origin that is
 * not approved, or into a URL, where servers log it.
 */
public final class SecretGuard {
  private static final Pattern PASSWORD_KEY = Pattern.compile("(?i)pass|pw|secret");

  private final FormCredentials credentials;
  private final Redactor redactor = new Redactor();
  private final List<Secret> typed = new ArrayList<>();
  private final List<Secret> lasting = new ArrayList<>();
  private @Nullable UsherException breach;

  SecretGuard(FormCredentials credentials) {
    this.credentials = credentials;
  }

  /** Throws unless a credential may go to this URL. */
  void require(String url) {
    Optional<UsherException> objection = credentials.objection(url);
    if (objection.isPresent()) {
      throw objection.get();
    }
  }

  /** The text of a credential that is about to be typed. */
  String release(Secret secret) {
    lasting.add(secret);
    return releaseCode(secret);
  }

  /** The same for a one-time code, which is spent by the time that a log has it. */
  String releaseCode(Secret code) {
    typed.add(code);
    redactor.add(code);
    return code.reveal();
  }

  /** Whether credentials may go to this URL. */
  public boolean trusts(String url) {
    return credentials.objection(url).isEmpty();
  }

  /** Whether a request's body or headers hold something that was typed, in any common encoding. */
  public boolean isIn(String content) {
    return redactor.findsKnown(content)
        || typed.stream().map(Secret::reveal).anyMatch(value -> isFieldOf(content, value));
  }

  /** Whether a request's body holds the user's name, as one does whose password was hashed. */
  public boolean namesUser(String content) {
    return isFieldOf(content, credentials.username());
  }

  /** A short secret occurs in other text by chance, so it counts only as a whole value. */
  private static boolean isFieldOf(String content, String value) {
    return Stream.of(
            "=" + Pattern.quote(URLEncoder.encode(value, UTF_8)) + "(&|$)",
            Pattern.quote(
                '"' + new String(JsonStringEncoder.getInstance().quoteAsString(value)) + '"'),
            "(?m)^" + Pattern.quote(value) + "$")
        .anyMatch(form -> Pattern.compile(form).matcher(content).find());
  }

  /**
   * Whether a request may be sent.
   *
   * @param content its body and its authorization header
   */
  public boolean allows(String url, String content) {
    HttpUrl parsed = HttpUrl.parse(url);
    if (parsed == null) {
      return true;
    }
    Optional<UsherException> objection =
        lasting.stream().anyMatch(secret -> isInQuery(parsed, secret.reveal()))
            ? Optional.of(inUrl(url))
            : credentials.objection(url).filter(unused -> isIn(content));
    objection.ifPresent(it -> breach = it);
    return objection.isEmpty();
  }

  /** The password "admin" must not bar {@code ?user=admin} or {@code ?next=admin}. */
  private boolean isInQuery(HttpUrl url, String value) {
    boolean isDistinct = !value.equals(credentials.username()) && redactor.findsKnown(value);
    if (isDistinct) {
      String query = String.valueOf(url.encodedQuery());
      return redactor.findsKnown(query);
    }
    return IntStream.range(0, url.querySize())
        .anyMatch(
            at ->
                value.equals(url.queryParameterValue(at))
                    && PASSWORD_KEY.matcher(url.queryParameterName(at)).find());
  }

  static UsherException inUrl(String url) {
    return new UsherException(
        ErrorCode.UNSAFE_DESTINATION,
        "The login form would put the password in a URL of %s, where servers log it, so it was not sent."
                .formatted(Origin.parse(url).map(Origin::toString).orElse("the app"))
            + " Have the form use POST, or let a person log in.");
  }

  /** Why a request was last held back, if one was. */
  Optional<UsherException> breach() {
    return Optional.ofNullable(breach);
  }

  /** A page's words for a message. A page may repeat what was typed. */
  String quote(String text) {
    return '"' + clean(text) + '"';
  }

  String clean(String text) {
    String clean = redactor.text(text);
    for (Secret secret : typed) {
      clean = clean.replace(secret.reveal(), Redactor.MASK);
    }
    return clean;
  }
}
