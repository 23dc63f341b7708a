package dev.usher.session;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.launch.BrowserSource;
import dev.usher.session.internal.driver.launch.Driver;
import dev.usher.session.internal.driver.router.CallObserver;
import dev.usher.state.BrowserState;
import dev.usher.state.StateFile;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class StateFileCompatibilityTest {
  @Test
  void playwrightLoadsAnExportAndSavesTheSameStateBack(@TempDir Path folder) {
    BrowserState shared =
        StateFile.parse(
                """
                {"cookies": [
                   {"name": "plain", "value": "1", "domain": ".shop.test", "httpOnly": true},
                   {"name": "lenient", "value": "2", "domain": "shop.test", "sameSite": "no_restriction"},
                   {"name": "__Host-chip", "value": "3", "domain": "shop.test", "secure": true, "sameSite": "None",
                    "partitionKey": {"topLevelSite": "https://top.test", "hasCrossSiteAncestor": true}}],
                 "origins": [{"origin": "https://shop.test",
                   "localStorage": [{"name": "k", "value": "v"}],
                   "indexedDB": [{"name": "db", "version": 2, "stores": [
                     {"name": "s", "autoIncrement": false, "records": [{"key": "a", "value": {"n": 1}}], "indexes": []}]}]}]}
                """)
            .state();
    Path file = folder.resolve("state.json");
    StateFile.write(
        BrowserState.builder()
            .add(shared)
            .sessionStorage(Origin.of("https://shop.test"), "ignored", Secret.of("by Playwright"))
            .build(),
        file);

    try (Driver driver = new Driver()) {
      Browser browser =
          driver.host(BrowserSource.local(true, null)).connect(new CallObserver() {}).browser();
      BrowserContext context =
          browser.newContext(new Browser.NewContextOptions().setStorageStatePath(file));
      StateFile saved =
          StateFile.parse(
              context.storageState(new BrowserContext.StorageStateOptions().setIndexedDB(true)));

      assertThat(saved.leftOut()).isEmpty();
      assertThat(saved.state()).as(StateFile.toJson(saved.state()).reveal()).isEqualTo(shared);
    }
  }
}
