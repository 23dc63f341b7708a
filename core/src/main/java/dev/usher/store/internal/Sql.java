package dev.usher.store.internal;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One statement from a resource. An argument is null, or a String or enum (TEXT), a byte array
 * (BYTEA), or a whole number, Boolean or Instant (BIGINT: 0 or 1, and epoch milliseconds).
 */
public final class Sql {
  private final String text;

  Sql(String text) {
    this.text = withoutComments(text).replaceFirst(";$", "");
  }

  static String withoutComments(String text) {
    return text.replaceAll("(?m)(^|\\s)--.*$", "").strip();
  }

  /** Fills a {@code {placeholder}} with identifiers from the schema, never with a value. */
  Sql with(String placeholder, String identifiers) {
    return new Sql(text.replace("{" + placeholder + "}", identifiers));
  }

  int update(Connection connection, @Nullable Object... arguments) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(text)) {
      bind(statement, arguments);
      return statement.executeUpdate();
    }
  }

  <T> List<T> query(Connection connection, Function<Row, T> reader, @Nullable Object... arguments)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(text)) {
      bind(statement, arguments);
      try (ResultSet results = statement.executeQuery()) {
        List<T> rows = new ArrayList<>();
        while (results.next()) {
          rows.add(reader.apply(new Row(results)));
        }
        return rows;
      }
    }
  }

  private static void bind(PreparedStatement statement, @Nullable Object[] arguments)
      throws SQLException {
    for (int i = 0; i < arguments.length; i++) {
      Object argument = arguments[i];
      if (argument == null) {
        statement.setNull(i + 1, Types.NULL);
      } else {
        statement.setObject(i + 1, stored(argument));
      }
    }
  }

  /** The value as a column holds it: a String, a Long or a byte array. */
  static Object stored(Object value) {
    if (value instanceof String || value instanceof Long || value instanceof byte[]) {
      return value;
    }
    if (value instanceof Integer number) {
      return number.longValue();
    }
    if (value instanceof Boolean flag) {
      return flag ? 1L : 0L;
    }
    if (value instanceof Instant instant) {
      return instant.toEpochMilli();
    }
    if (value instanceof Enum<?> constant) {
      return constant.name();
    }
    throw new IllegalArgumentException("The store has no column type for " + value.getClass());
  }
}
