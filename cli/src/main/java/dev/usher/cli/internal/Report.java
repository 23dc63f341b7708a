package dev.usher.cli.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A command's result, as named values in order. The name {@code appOrigin} prints as the line
 * {@code APPORIGIN=...}, or with {@code --json} as the key {@code "appOrigin"}.
 */
public final class Report {
  private final Map<String, Object> fields = new LinkedHashMap<>();

  /**
   * Adds a value, unless it is null. Booleans, whole numbers, collections and nested reports keep
   * their type in JSON; anything else is its {@code toString()}.
   */
  public Report with(String name, @Nullable Object value) {
    if (value != null) {
      fields.put(name, value);
    }
    return this;
  }

  /** Adds every value of another report. */
  public Report and(Report other) {
    fields.putAll(other.fields);
    return this;
  }

  /** One line a value, so a line break inside one is written {@code \n}. Lists join by commas. */
  public String text() {
    return fields.entrySet().stream()
        .map(field -> field.getKey().toUpperCase(Locale.ROOT) + "=" + line(field.getValue()))
        .collect(Collectors.joining("\n"));
  }

  /** One object on one line. */
  public String json() {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      write(json, this);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static String line(Object value) {
    if (value instanceof Collection<?> items) {
      return items.stream().map(Report::line).collect(Collectors.joining(","));
    }
    String text = value instanceof Report nested ? nested.json() : value.toString();
    return Terminal.printable(text).replace("\n", "\\n");
  }

  private static void write(JsonGenerator json, Object value) throws IOException {
    if (value instanceof Report report) {
      json.writeStartObject();
      for (Map.Entry<String, Object> field : report.fields.entrySet()) {
        json.writeFieldName(field.getKey());
        write(json, field.getValue());
      }
      json.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(json, item);
      }
      json.writeEndArray();
    } else if (value instanceof Boolean flag) {
      json.writeBoolean(flag);
    } else if (value instanceof Integer || value instanceof Long) {
      json.writeNumber(((Number) value).longValue());
    } else {
      json.writeString(value.toString());
    }
  }
}
