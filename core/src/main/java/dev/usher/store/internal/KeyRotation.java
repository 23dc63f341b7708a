package dev.usher.store.internal;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Encrypts every {@code sealed} column again. It reads the schema, so no table is forgotten. */
final class KeyRotation {
  private KeyRotation() {}

  static void resealAll(Transaction tx) {
    for (String table : tx.jdbc(KeyRotation::sealedTables)) {
      List<String> key = tx.jdbc(connection -> primaryKey(connection, table));
      Sql update = forTable("reseal-row", table, key);
      for (Row row : tx.list(forTable("sealed-rows", table, key), found -> found)) {
        Object[] values = key.stream().map(row::value).toArray();
        byte[] resealed = tx.seal(tx.unseal(row.bytes("sealed"), table, values), table, values);
        tx.update(update, Stream.concat(Stream.of(resealed), Stream.of(values)).toArray());
      }
    }
  }

  private static Sql forTable(String statement, String table, List<String> key) {
    return Database.SQL
        .get(statement)
        .with("table", table)
        .with("columns", String.join(", ", key))
        .with("marks", String.join(", ", Collections.nCopies(key.size(), "?")));
  }

  private static List<String> sealedTables(Connection connection) throws SQLException {
    DatabaseMetaData schema = connection.getMetaData();
    List<String> tables = new ArrayList<>();
    try (ResultSet found = schema.getColumns(null, connection.getSchema(), "usher_%", "sealed")) {
      while (found.next()) {
        tables.add(found.getString("TABLE_NAME"));
      }
    }
    return tables;
  }

  private static List<String> primaryKey(Connection connection, String table) throws SQLException {
    Map<Integer, String> columns = new TreeMap<>();
    try (ResultSet found =
        connection.getMetaData().getPrimaryKeys(null, connection.getSchema(), table)) {
      while (found.next()) {
        columns.put(found.getInt("KEY_SEQ"), found.getString("COLUMN_NAME"));
      }
    }
    return List.copyOf(columns.values());
  }
}
