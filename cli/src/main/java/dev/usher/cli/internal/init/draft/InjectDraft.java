package dev.usher.cli.internal.init.draft;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.usher.cli.internal.init.recording.JsonTrees;
import dev.usher.cli.internal.init.recording.Recording;
import dev.usher.cli.internal.init.recording.Urls;
import dev.usher.cli.internal.init.recording.ValueSource;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.SecretNames;
import dev.usher.state.IndexedDatabase;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds where the app kept its login, and writes {@code inject} to put the next one there. */
final class InjectDraft {
  private static final Pattern DEADLINE_KEY = Pattern.compile("(?i)exp|until|deadline");
  private static final long YEAR_2100 = 4_102_444_800L;

  private final Recording recording;
  private final SavedValues saves;
  private final ValueTracer templates;
  private final Origin app;
  private final List<ObjectNode> entries = new ArrayList<>();
  private final List<String> leftOut = new ArrayList<>();

  InjectDraft(Recording recording, SavedValues saves, ValueTracer templates) {
    this.recording = recording;
    this.saves = saves;
    this.templates = templates;
    app = Urls.origin(recording.app());
    storage(
        "localStorage", recording.before().localStorage(app), recording.after().localStorage(app));
    storage(
        "sessionStorage",
        recording.before().sessionStorage(app),
        recording.after().sessionStorage(app));
    recording.after().indexedDb(app).forEach(this::database);
    if (recording.sincePassword().stream().anyMatch(it -> !it.cookiesSet().isEmpty())
        || (entries.isEmpty()
            && recording.exchanges().stream().anyMatch(it -> !it.cookiesSet().isEmpty()))) {
      entries.add(JsonTrees.object().put("cookies", "all"));
    }
  }

  List<ObjectNode> entries() {
    return entries;
  }

  /** Keys that appeared with the login and hold nothing from it, such as a theme. */
  List<String> leftOut() {
    return leftOut.stream().filter(key -> ValueSource.tokensIn(key).findAny().isEmpty()).toList();
  }

  private void storage(String kind, Map<String, Secret> before, Map<String, Secret> after) {
    ObjectNode items = JsonTrees.object();
    after.forEach(
        (key, value) -> {
          if (!value.equals(before.get(key))) {
            item(value.reveal())
                .ifPresentOrElse(it -> items.set(key(key), it), () -> leftOut.add(key(key)));
          }
        });
    // Many apps keep a flag beside the token, and show the login form without it.
    after.forEach(
        (key, value) -> {
          if (value.reveal().equals("true") && key.matches("(?i).*(auth|logged|signed).*")) {
            leftOut.remove(key(key));
            items.put(key(key), "true");
          }
        });
    if (!items.isEmpty()) {
      entries.add(JsonTrees.object().set(kind, items));
    }
  }

  private void database(IndexedDatabase database) {
    for (JsonNode store : JsonTrees.parse(database.stores().reveal()).orElse(JsonTrees.object())) {
      ObjectNode records = JsonTrees.object();
      for (JsonNode record : store.path("records")) {
        JsonNode value = record.path("value");
        if (record.path("key").isTextual()) {
          (value.isTextual() ? text(value.asText()).map(TextNode::valueOf) : tree(value))
              .ifPresent(it -> records.set(key(record.path("key").asText()), it));
        }
      }
      if (!records.isEmpty()) {
        ObjectNode entry = JsonTrees.object();
        entry
            .putObject("indexedDB")
            .put("database", database.name())
            .put("version", database.version())
            .put("store", store.path("name").asText())
            .set("records", records);
        entries.add(entry);
      }
    }
  }

  /** A stored text: a response or a part of one, or JSON that the app built around such parts. */
  private Optional<JsonNode> item(String value) {
    Optional<JsonNode> json = JsonTrees.parse(value);
    if (json.isEmpty()) {
      return text(value).map(TextNode::valueOf);
    }
    return json.filter(it -> !it.isEmpty())
        .flatMap(
            it ->
                ValueSource.of(
                    value,
                    namesTheUser(value) ? recording.sincePassword() : recording.withCredentials()))
        .<JsonNode>map(source -> TextNode.valueOf(saves.variable(source)))
        .or(() -> tree(json.get()));
  }

  private Optional<JsonNode> tree(JsonNode stored) {
    boolean fromLogin =
        JsonTrees.nodes(stored).values().stream()
            .anyMatch(it -> it.isTextual() && text(it.asText()).isPresent());
    return fromLogin
        ? Optional.of(JsonTrees.mapScalars("", stored, this::scalar))
        : Optional.empty();
  }

  private JsonNode scalar(String key, JsonNode value) {
    if (value.isTextual()) {
      String own = value.asText();
      boolean secret =
          SecretNames.isSecret(key, own) || ValueSource.tokensIn(own).findAny().isPresent();
      return TextNode.valueOf(text(own).orElse(secret ? "${random}" : ValueTracer.literal(own)));
    }
    // Usher tracks the expiry itself; the time that this login ended would make the next look old.
    if (DEADLINE_KEY.matcher(key).find() && value.asLong() > Instant.now().getEpochSecond()) {
      return LongNode.valueOf(value.asLong() < YEAR_2100 ? YEAR_2100 : YEAR_2100 * 1_000);
    }
    return value;
  }

  private Optional<String> text(String value) {
    String username = recording.typed().username();
    if (!username.isEmpty() && value.replaceAll("^\"|\"$", "").equals(username)) {
      return Optional.of(value.replace(username, "${username}"));
    }
    return templates
        .traced(value, recording.sincePassword())
        .or(
            () ->
                Optional.of(value)
                    .filter(it -> !it.matches("true|false|null|.?"))
                    .flatMap(it -> ValueSource.of(it, recording.withCredentials()))
                    .filter(source -> source.extractor().startsWith("json:"))
                    .map(saves::variable));
  }

  private boolean namesTheUser(String json) {
    String username = recording.typed().username();
    return !username.isEmpty() && json.contains('"' + username + '"');
  }

  private String key(String key) {
    String username = recording.typed().username();
    String anywhere = ValueTracer.literal(key).replace(app.toString(), "${app.origin}");
    return username.isEmpty()
        ? anywhere
        : anywhere.replaceAll(
            "(?<=[:._/])" + Pattern.quote(username) + "(?=[:._/]|$)", "\\${username}");
  }
}
