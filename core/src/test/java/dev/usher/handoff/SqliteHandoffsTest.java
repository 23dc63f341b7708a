package dev.usher.handoff;

import dev.usher.store.TestStores;
import java.nio.file.Path;
import java.sql.SQLException;

class SqliteHandoffsTest extends SharedHandoffsContract {
  @Override
  TestStores stores(Path folder) {
    return TestStores.sqlite(folder);
  }

  @Override
  void takeDown() throws SQLException {
    execute("ALTER TABLE usher_handoffs RENAME TO away");
  }

  @Override
  void bringUp() throws SQLException {
    execute("ALTER TABLE away RENAME TO usher_handoffs");
  }
}
