package dev.usher.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.adapters.Adapters;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.store.Store;
import dev.usher.testing.TestSite;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The kinds of {@code inject} that none of the real apps uses, from the file to the page. */
class YamlInjectionTest {
  private static final String ADAPTER =
      """
      version: 1
      name: site
      envs: { local: { app: "%s" } }
      login:
        in: { post: "${app}/in", then: [{ save: { token: body }, done: true }] }
      inject:
        - sessionStorage: { token: "${token}" }
        - headers: { X-Token: "${token}" }
        - indexedDB: { database: auth, version: 2, store: plain, records: { k: "${token}" } }
        - indexedDB: { database: auth, store: keyed, keyPath: id, records: { k: { t: "${token}" } } }
      """;
  private static final String READ_ALL =
      """
      async () => {
        const result = request => new Promise(done => request.onsuccess = () => done(request.result));
        const db = await result(indexedDB.open("auth", 2));
        const get = store => result(db.transaction(store).objectStore(store).get("k"));
        return [
          sessionStorage.token,
          await (await fetch("/echo")).text(),
          await get("plain"),
          (await get("keyed")).t,
        ];
      }
      """;

  @Test
  void pageFindsTheTokenInEachPlace(@TempDir Path folder) throws IOException {
    try (TestSite site = new TestSite();
        Store store = Store.inFolder(folder);
        TokenManager tokens = TokenManager.builder().store(store).build();
        SessionManager sessions = SessionManager.builder().tokens(tokens).build()) {
      site.page("/", "<h1>Home</h1>").page("/in", "t\"1");
      site.on(
          "/echo",
          exchange ->
              TestSite.reply(
                  exchange, 200, "text/plain", "" + exchange.getRequestHeaders().get("X-Token")));
      FrontendAdapter adapter =
          Adapters.load(Files.writeString(folder.resolve("a.yaml"), ADAPTER.formatted(site.url())));

      Session session = sessions.open(adapter.env("local").defaultUser(), "/");

      assertThat(session.page().evaluate(READ_ALL))
          .isEqualTo(List.of("t\"1", "[t\"1]", "t\"1", "t\"1"));
    }
  }
}
