package dev.usher.cli.internal.init.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.usher.cli.internal.init.recording.JsonTrees;
import dev.usher.cli.internal.init.recording.RecordedExchange;
import dev.usher.cli.internal.init.recording.Recording;
import dev.usher.cli.internal.init.recording.SentRequest;
import dev.usher.cli.internal.init.recording.TypedValues;
import dev.usher.cli.internal.init.recording.Urls;
import dev.usher.cli.internal.init.recording.ValueSource;
import dev.usher.internal.Timestamps;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.SecretNames;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the values of one login as the templates that would produce them in another. A value is
 * a credential, something that a response gave, something made afresh each time, or a constant.
 */
final class ValueTracer {
  private static final Pattern PASSWORD_FIELD = Pattern.compile("(?i)pass|pwd|secret");

  private final Recording recording;
  private final SavedValues saves;
  private final Set<String> unexplained = new TreeSet<>();

  ValueTracer(Recording recording, SavedValues saves) {
    this.recording = recording;
    this.saves = saves;
  }

  /** The names of the secrets whose origin was not seen. A draft with any is of no use. */
  Set<String> unexplained() {
    return unexplained;
  }

  static String literal(String text) {
    return text.replace("${", "$${");
  }

  /** A request's body. */
  JsonNode body(JsonNode body, RecordedExchange sentIn) {
    return JsonTrees.mapScalars(
        "",
        body,
        (name, value) ->
            value.isTextual()
                    || isTheTime(name, value.asText())
                    || is(recording.typed().code(), value.asText())
                ? TextNode.valueOf(field(name, value.asText(), sentIn))
                : value);
  }

  /** A field, header or query parameter of a request. */
  String field(String name, String value, RecordedExchange sentIn) {
    return credential(name, value)
        .or(() -> traced(value, before(sentIn)))
        .or(() -> fresh(name, value))
        .or(() -> Optional.ofNullable(HttpUrl.parse(value)).map(url -> ownUrl(url, value)))
        .orElseGet(() -> constant(name, value));
  }

  /** A request's URL. */
  String url(HttpUrl url, RecordedExchange sentIn) {
    List<String> query = new ArrayList<>();
    String[] encoded = Objects.requireNonNullElse(url.encodedQuery(), "").split("&", -1);
    for (int i = 0; i < url.querySize(); i++) {
      String value = Objects.requireNonNullElse(url.queryParameterValue(i), "");
      String template = field(url.queryParameterName(i), value, sentIn);
      boolean constant = template.equals(literal(value));
      query.add(constant ? encoded[i] : encoded[i].replaceFirst("=.*", "=") + template);
    }
    return address(url) + (query.isEmpty() ? "" : "?" + String.join("&", query));
  }

  /** A URL without its query, from the env's variables where it can be. */
  String address(HttpUrl url) {
    String path = url.encodedPath();
    String appPath = recording.app().encodedPath().replaceFirst("/$", "");
    if (Urls.origin(url).equals(Urls.origin(recording.app()))) {
      return (path + "/").startsWith(appPath + "/")
          ? "${app}" + path.substring(appPath.length())
          : "${app.origin}" + path;
    }
    return (recording.api().equals(Optional.of(Urls.root(url))) ? "${api}" : Urls.origin(url))
        + path;
  }

  /** A text with each token that one of these responses gave as its variable, if it has any. */
  Optional<String> traced(String text, Collection<RecordedExchange> among) {
    // A response that must be fetched anyway is the best source.
    List<RecordedExchange> ranked =
        Stream.concat(saves.needed.stream().filter(among::contains), among.stream()).toList();
    Optional<ValueSource> whole =
        ValueSource.tokensIn(text).findAny().flatMap(unused -> ValueSource.of(text, ranked));
    if (whole.isPresent()) {
      return whole.map(saves::variable);
    }
    String plain = literal(text);
    String template =
        ValueSource.WORD
            .matcher(plain)
            .replaceAll(
                word ->
                    Matcher.quoteReplacement(
                        Optional.of(word.group())
                            .filter(SecretNames::isTokenLike)
                            .flatMap(token -> ValueSource.of(token, ranked))
                            .map(saves::variable)
                            .orElse(word.group())));
    return Optional.of(template).filter(it -> !it.equals(plain));
  }

  private Optional<String> credential(String name, String value) {
    TypedValues typed = recording.typed();
    boolean isUsername = !value.isEmpty() && value.equals(typed.username());
    if (is(typed.password(), value) && (!isUsername || PASSWORD_FIELD.matcher(name).find())) {
      return Optional.of("${password}");
    }
    if (isUsername) {
      return Optional.of("${username}");
    }
    if (is(typed.code(), value)) {
      return Optional.of("${totp}");
    }
    // Such as a GraphQL query with its arguments written in. "password" is in `grant_type` too.
    return Optional.ofNullable(typed.password())
        .map(Secret::reveal)
        .filter(
            password ->
                password.length() >= SentRequest.SHORTEST_EMBEDDED && value.contains(password))
        .map(password -> literal(value).replace(literal(password), "${password}"))
        .map(text -> text.replace('"' + typed.username() + '"', "\"${username}\""));
  }

  private static Optional<String> fresh(String name, String value) {
    return Optional.ofNullable(
        switch (name) {
          case "code_challenge" -> "${pkce.challenge}";
          case "code_verifier" -> "${pkce.verifier}";
          case "response_mode" -> value.equals("fragment") ? "query" : null;
          case "state", "nonce" -> SecretNames.isTokenLike(value) ? "${random}" : null;
          default -> null;
        });
  }

  /** A URL as a value, such as a {@code redirect_uri}, which must stay as it was spelled. */
  private String ownUrl(HttpUrl url, String value) {
    String origin = Urls.origin(url).toString();
    return origin.equals(Urls.origin(recording.app()).toString()) && value.startsWith(origin)
        ? "${app.origin}" + literal(value.substring(origin.length()))
        : literal(value);
  }

  private String constant(String name, String value) {
    if (value.length() < 6 || !(SecretNames.isSecret(name, value) || isTheTime(name, value))) {
      return literal(value);
    }
    unexplained.add(name);
    return "";
  }

  /**
   * The time of this login would pass the proof, and be refused tomorrow. A cache buster would not.
   */
  private static boolean isTheTime(String name, String value) {
    return !name.matches("_+|t|v|nocache")
        && Timestamps.parse(value)
            .filter(time -> Duration.between(time, Instant.now()).abs().toHours() < 1)
            .isPresent();
  }

  private List<RecordedExchange> before(RecordedExchange later) {
    return recording.exchanges().stream().filter(it -> it.isBefore(later)).toList();
  }

  private static boolean is(@Nullable Secret secret, String value) {
    return Secret.of(value).equals(secret);
  }
}
