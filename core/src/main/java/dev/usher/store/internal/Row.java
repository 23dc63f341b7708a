package dev.usher.store.internal;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A copy of one result row, read by column name. */
public final class Row {
  private final Map<String, Object> values = new HashMap<>();

  Row(ResultSet results) throws SQLException {
    for (int i = 1; i <= results.getMetaData().getColumnCount(); i++) {
      Object value = results.getObject(i);
      if (value != null) {
        values.put(results.getMetaData().getColumnLabel(i), value);
      }
    }
  }

  Object value(String column) {
    Object value = values.get(column);
    if (value == null) {
      throw new IllegalStateException("Column " + column + " is null or was not selected");
    }
    return value;
  }

  public boolean isNull(String column) {
    return !values.containsKey(column);
  }

  public String text(String column) {
    return (String) value(column);
  }

  public long number(String column) {
    return ((Number) value(column)).longValue();
  }

  public boolean flag(String column) {
    return value(column) instanceof Boolean flag ? flag : number(column) != 0;
  }

  public Instant instant(String column) {
    return Instant.ofEpochMilli(number(column));
  }

  public byte[] bytes(String column) {
    return (byte[]) value(column);
  }

  public Optional<String> optionalText(String column) {
    return isNull(column) ? Optional.empty() : Optional.of(text(column));
  }
}
