package dev.usher.handoff.internal.roster;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.store.internal.Transaction;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Records in a table's {@code sealed} column. A field that a later release adds is ignored. */
record SealedJson(String table, String tenant) {
  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  byte[] seal(Transaction tx, String id, Object value) {
    try {
      return tx.seal(JSON.writeValueAsBytes(value), table, tenant, id);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  <T> T unseal(Transaction tx, String id, byte[] sealed, Class<T> type) {
    try {
      return JSON.readValue(tx.unseal(sealed, table, tenant, id), type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
