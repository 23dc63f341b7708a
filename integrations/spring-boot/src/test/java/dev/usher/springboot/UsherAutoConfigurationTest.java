package dev.usher.springboot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.examples.demo.DemoSite;
import dev.usher.session.SessionManager;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.util.TestPropertyValues;

class UsherAutoConfigurationTest {
  @AutoClose private final DemoSite shop = DemoSite.start();
  @TempDir Path folder;

  /**
   * The health types of Boot 3 and 4 are both on this module's class path, as in no application.
   */
  private ApplicationContextRunner application(String... properties) {
    return new ApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(UsherAutoConfiguration.class))
        .withPropertyValues(
            "management.health.usher.enabled=false",
            "usher.store=" + folder.resolve("store"),
            "usher.adapter=" + shop.writeAdapter(folder))
        .withPropertyValues(properties);
  }

  @Test
  void theLocalEnvWaitsForItsServersPort() {
    application("usher.local-env=staging")
        .run(
            beans -> {
              FrontendAdapter adapter = beans.getBean(FrontendAdapter.class);
              assertThatThrownBy(() -> adapter.env("staging")).hasMessageContaining("RANDOM_PORT");

              int port = URI.create(shop.url()).getPort();
              TestPropertyValues.of("local.server.port=" + port).applyTo(beans);

              assertThat(adapter.env("staging").app()).isEqualTo("http://localhost:" + port);
              beans.getBean(TokenManager.class).login(adapter.env("staging").user("bob"));
              assertThat(shop.logins()).isOne();
            });
  }

  @Test
  void aLocalEnvThatTheAdapterLacksStopsTheStart() {
    application("usher.local-env=lokal")
        .run(beans -> assertThat(beans).getFailure().rootCause().hasMessageContaining("lokal"));
  }

  @Test
  void withoutPlaywrightThereAreStillTokens() {
    application()
        .withClassLoader(new FilteredClassLoader(SessionManager.class))
        .run(
            beans ->
                assertThat(beans)
                    .hasSingleBean(TokenManager.class)
                    .doesNotHaveBean(SessionManager.class));
  }

  @Test
  void itCanBeTurnedOff() {
    application("usher.enabled=false")
        .run(beans -> assertThat(beans).doesNotHaveBean(TokenManager.class));
  }
}
