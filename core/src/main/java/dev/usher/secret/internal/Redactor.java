package dev.usher.secret.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.secret.Secret;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes secrets out of text: those it was told of, in any common encoding, and those that show by
 * their place, such as an {@code Authorization} header or a {@code password} field.
 *
 * <p>A secret too short or too plain to tell from other text is masked only by its place.
 * Thread-safe.
 */
public final class Redactor {
  /** What stands in a secret's place. */
  public static final String MASK = "[redacted]";

  /** Past this, the secret added longest ago is forgotten: a long run rotates many tokens. */
  private static final int CAPACITY = 5_000;

  private static final Pattern BROKEN_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");

  private final Set<Redactor> followed = new CopyOnWriteArraySet<>();
  private final Map<String, List<Needle>> secrets = new LinkedHashMap<>();
  private @Nullable List<Needle> needles;

  /** A redactor that knows no secret yet. */
  public Redactor() {}

  /** A redactor that knows all this one does, now and later, and keeps its own to itself. */
  public Redactor child() {
    return new Redactor().follow(this);
  }

  /** From now on, knows all that another knows too. The other must not follow this one. */
  public Redactor follow(Redactor other) {
    followed.add(other);
    return this;
  }

  /** Adds a value that is certainly secret: a password, seed, code or token. */
  public synchronized Redactor add(Secret secret) {
    String value = secret.reveal();
    if (value.isEmpty() || value.equals(MASK)) {
      return this;
    }
    List<Needle> before = secrets.remove(value);
    secrets.put(value, before == null ? KnownSecret.needles(value) : before);
    if (secrets.size() > CAPACITY) {
      secrets.remove(secrets.keySet().iterator().next());
    }
    if (before == null) {
      needles = null;
    }
    return this;
  }

  /**
   * Adds what looks generated in a cookie, header or storage value, so that a session id is masked
   * everywhere and {@code dark} is not. In JSON, only secret-named fields and JWTs count.
   */
  public Redactor addIfTokenLike(Secret candidate) {
    String raw = candidate.reveal();
    for (String value : Stream.of(raw, percentDecoded(raw)).distinct().toList()) {
      String bare = value.replaceAll("^\"|\"$", "");
      if (SecretNames.isTokenLike(bare)) {
        add(Secret.of(bare));
      }
      learn(value);
    }
    return this;
  }

  /** Adds the tokens that show by their place in this text, to mask them in other places too. */
  public void learn(String text) {
    JsonStrings.parse(text).ifPresentOrElse(this::learn, () -> learn(text, Structure.inText(text)));
  }

  /** Adds the tokens in a JSON tree. */
  public void learn(JsonNode tree) {
    JsonStrings.map(
        tree,
        UnaryOperator.identity(),
        (name, value) -> {
          learn(name, value);
          return value;
        });
  }

  /** Adds the tokens in a header or field. */
  public void learn(String name, String value) {
    learnByName(name, value);
    learn(value);
  }

  /** Adds only the tokens that the name of a header or field points to. */
  public void learnByName(String name, String value) {
    learn(value, Structure.inHeader(name, value));
  }

  private void learn(String text, List<Span> spans) {
    for (Span span : spans) {
      for (String value : List.of(span.of(text), percentDecoded(span.of(text)))) {
        if (SecretNames.isTokenLike(value)) {
          add(Secret.of(value));
        }
      }
    }
  }

  /** Whether the whole of this value is a known secret, however short. */
  public synchronized boolean isKnown(String value) {
    return secrets.containsKey(value) || followed.stream().anyMatch(other -> other.isKnown(value));
  }

  /** Masks known secrets, and whatever stands where a secret would. URLs are text too. */
  public String text(String text) {
    return withKnown(text, Structure.inText(text));
  }

  /**
   * Masks known secrets, JWTs and private keys. For code and prose, where {@code token: x} is no
   * secret.
   */
  public String known(String text) {
    return withKnown(text, Structure.unmistakable(text));
  }

  /** Whether the text holds a secret that this was told of, in any common encoding. */
  public boolean findsKnown(String text) {
    List<Span> spans = new ArrayList<>();
    findKnown(text, spans);
    return !spans.isEmpty();
  }

  /** Redacts the value of a header, or of any other named field. */
  public String header(String name, String value) {
    List<Span> spans = new ArrayList<>(Structure.inHeader(name, value));
    spans.addAll(Structure.inText(value));
    return withKnown(value, spans);
  }

  /** A redacted copy of a JSON tree, of the same shape. */
  public JsonNode json(JsonNode tree) {
    return JsonStrings.map(tree, this::known, this::header);
  }

  /** Redacts a request or response body. JSON stays valid, and untouched if it is clean. */
  public String body(String body) {
    return JsonStrings.parse(body)
        .map(
            tree -> {
              JsonNode clean = json(tree);
              return clean.equals(tree) ? known(body) : clean.toString();
            })
        .orElseGet(() -> text(body));
  }

  /** As {@link #throwable}, for an exception that is about to be thrown again. */
  public RuntimeException exception(RuntimeException failure) {
    return (RuntimeException) throwable(failure);
  }

  /**
   * The failure itself if it is clean. Otherwise a copy with the same stack trace and code, whose
   * messages, causes and suppressed exceptions are redacted.
   */
  public Throwable throwable(Throwable failure) {
    return new CleanCopy(this::text).of(failure);
  }

  private String withKnown(String text, List<Span> byStructure) {
    List<Span> spans = new ArrayList<>(byStructure);
    findKnown(text, spans);
    return Span.mask(text, spans);
  }

  private void findKnown(String text, List<Span> spans) {
    needles().forEach(needle -> needle.find(text, spans));
    followed.forEach(other -> other.findKnown(text, spans));
  }

  private synchronized List<Needle> needles() {
    if (needles == null) {
      needles = secrets.values().stream().flatMap(List::stream).toList();
    }
    return needles;
  }

  private static String percentDecoded(String value) {
    return BROKEN_ESCAPE.matcher(value).find()
        ? value
        : URLDecoder.decode(value.replace("+", "%2B"), UTF_8);
  }
}
