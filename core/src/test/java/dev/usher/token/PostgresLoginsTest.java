package dev.usher.token;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.store.TestStores;
import java.sql.Connection;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("services")
class PostgresLoginsTest extends SharedStoreContract {
  @Override
  TestStores newStores() {
    return TestStores.postgres(folder);
  }

  @Test
  void aHolderThatWakesLateDoesNotOverwriteANewerLogin() throws Exception {
    CompletableFuture<Void> asleep = new CompletableFuture<>();
    CompletableFuture<Void> wake = new CompletableFuture<>();
    FrontendAdapter shopAdapter = new ShopAdapter(shop.site.url());
    Account account =
        loggingInBy(
            attempt -> {
              if (asleep.complete(null)) {
                wake.join();
              }
              return shopAdapter.login(attempt);
            });
    Future<Login> late = inBackground(() -> tokens.login(account));
    asleep.get();
    try (Connection admin = stores.connect();
        Statement sql = admin.createStatement()) {
      sql.execute("SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory'");
    }

    Login newer = worker().login(account);
    wake.complete(null);

    assertThat(bearer(late.get())).isNotEqualTo(bearer(newer));
    assertThat(bearer(worker().login(account))).isEqualTo(bearer(newer));
  }
}
