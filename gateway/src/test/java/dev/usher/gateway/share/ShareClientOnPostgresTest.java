package dev.usher.gateway.share;

import dev.usher.store.Store;
import dev.usher.testing.Postgres;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;

@Tag("services")
class ShareClientOnPostgresTest extends ShareClientContract {
  @Override
  Store open(Path folder) {
    return Store.builder().folder(folder).jdbcUrl(Postgres.shared().newUrl()).open();
  }
}
