package dev.usher.token;

import dev.usher.store.TestStores;
import org.junit.jupiter.api.Tag;

@Tag("services")
class PostgresLoginsTest extends SharedStoreContract {
  @Override
  TestStores newStores() {
    return TestStores.postgres(folder);
  }
}
