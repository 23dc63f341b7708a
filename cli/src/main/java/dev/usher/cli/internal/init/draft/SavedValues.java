package dev.usher.cli.internal.init.draft;

import dev.usher.cli.internal.init.recording.RecordedExchange;
import dev.usher.cli.internal.init.recording.ValueSource;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The exchanges that the adapter must repeat, and the values that it must keep from each. */
final class SavedValues {
  private static final Pattern SEPARATOR = Pattern.compile("[^A-Za-z0-9]+(.?)");

  final NavigableSet<RecordedExchange> needed = new TreeSet<>();

  private final Map<ValueSource, String> names = new LinkedHashMap<>();
  private final Set<String> taken =
      new HashSet<>(
          Set.of("app", "api", "env", "username", "password", "totp", "pkce", "random", "os"));

  /** The variable that will hold a value. Its exchange is needed from now on. */
  String variable(ValueSource source) {
    needed.add(source.exchange());
    return "${" + names.computeIfAbsent(source, it -> freeName(it.label())) + "}";
  }

  /** Extractors by variable name, as a rule's {@code save} lists them. */
  Map<String, String> of(RecordedExchange exchange) {
    Map<String, String> saves = new LinkedHashMap<>();
    names.forEach(
        (source, name) -> {
          if (source.exchange().equals(exchange)) {
            saves.put(name, source.extractor());
          }
        });
    return saves;
  }

  private String freeName(String label) {
    String words = label.replaceFirst("^[^A-Za-z]+", "");
    if (!words.matches(".*[a-z].*")) {
      words = words.toLowerCase(Locale.ROOT);
    }
    String camel = SEPARATOR.matcher(words).replaceAll(it -> it.group(1).toUpperCase(Locale.ROOT));
    String base =
        camel.isEmpty()
            ? "value"
            : camel.substring(0, 1).toLowerCase(Locale.ROOT) + camel.substring(1);
    return Names.unique(base, "", taken);
  }
}
