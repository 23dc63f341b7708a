package dev.usher.handoff;

import dev.usher.store.TestStores;
import dev.usher.testing.Postgres;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;

@Tag("services")
class PostgresHandoffsTest extends SharedStoreContract {
  private final Postgres server = Postgres.shared();

  @Override
  TestStores stores(Path folder) {
    return TestStores.postgres(folder);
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
