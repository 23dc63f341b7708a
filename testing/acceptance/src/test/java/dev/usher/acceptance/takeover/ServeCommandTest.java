package dev.usher.acceptance.takeover;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.testing.UsherCli;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeCommandTest {
  @TempDir Path folder;

  @Test
  void servesItsHealthCheckAndNamesAPortThatIsTaken() throws IOException {
    UsherCli usher = UsherCli.in(folder);
    try (UsherCli.Running serving = usher.start("serve", "--port", "0")) {
      URI url = URI.create(serving.awaitOut("^URL=(.+)\\n"));
      try (InputStream health = url.resolve("healthz").toURL().openStream()) {
        assertThat(health).hasContent("ok");
      }

      UsherCli.Result second = usher.run("serve", "--port", String.valueOf(url.getPort()));

      assertThat(second.status()).isEqualTo(64);
      assertThat(second.err()).startsWith("invalid_config: The gateway cannot listen on 127.0.0.1");
    }
  }
}
