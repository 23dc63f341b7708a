package dev.usher.handoff;

import dev.usher.store.Store;
import dev.usher.store.TestStores;
import dev.usher.testing.Postgres;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.postgresql.ds.PGSimpleDataSource;

@Tag("services")
class PostgresHandoffsTest extends SharedHandoffsContract {
  private final Postgres server = Postgres.shared();

  @Override
  TestStores stores(Path folder) {
    return TestStores.postgres(folder);
  }

  @Override
  Store openImpatiently(TestStores stores) {
    PGSimpleDataSource unpooled = new PGSimpleDataSource();
    unpooled.setUrl(stores.jdbcUrl());
    return Store.builder().folder(stores.folder()).dataSource(unpooled).open();
  }

  @Override
  void takeDown() {
    server.stop();
  }

  @Override
  void bringUp() {
    server.start();
  }
}
