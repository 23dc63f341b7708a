package dev.usher.gateway.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.gateway.Gateway;
import dev.usher.testing.SelfSigned;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The gateway's own TLS, from files that OpenSSL wrote. */
@Tag("services")
class TlsTest {
  private static final String EC = "ecparam -name prime256v1 -genkey";

  @TempDir Path folder;
  private SelfSigned files;

  @BeforeEach
  void makeFiles() {
    files = new SelfSigned(folder);
  }

  @ParameterizedTest
  @CsvSource({
    "genrsa -traditional, BEGIN RSA PRIVATE KEY",
    "genpkey -algorithm RSA, BEGIN PRIVATE KEY",
    "ecparam -name prime256v1 -genkey, BEGIN EC PRIVATE KEY",
    "genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-384, BEGIN PRIVATE KEY"
  })
  void servesWithAKeyInAnyCommonForm(String command, String heading) throws Exception {
    Path key = files.key("a", command);
    Path chain = files.certificate("a", "DNS:localhost");
    assertThat(key).content().contains(heading);

    try (Gateway gateway = Gateway.builder().tls(chain, key).start()) {
      assertThat(gateway.publicUrl()).hasToString("https://localhost:" + gateway.port() + "/");
      assertThat(get(gateway.publicUrl().resolve("takeover"), chain).body()).contains("Take over");
    }
  }

  @Test
  void oneFileAsAWindowsEditorSavesItMayHoldBoth() throws Exception {
    String key = Files.readString(files.key("a", EC));
    Path chain = files.certificate("a", "IP:127.0.0.1");
    String text = "\uFEFF" + key + "subject=CN = a\n" + Files.readString(chain);
    Path both = Files.writeString(folder.resolve("both.pem"), text.replace("\n", "\r\n"));

    try (Gateway gateway = Gateway.builder().tls(both, both).start()) {
      assertThat(get(gateway.publicUrl().resolve("healthz"), chain).statusCode()).isEqualTo(200);
    }
  }

  @Test
  void filesThatCannotWorkAreRefusedByTheirCause() throws IOException {
    Path key = files.key("a", EC);
    Path chain = files.certificate("a", "DNS:*.example.com,DNS:a.test,DNS:b.test");
    Path cut = Files.writeString(folder.resolve("cut"), Files.readString(chain).substring(0, 200));
    Path locked = files.key("c", "genpkey -algorithm RSA -aes128 -pass pass:made-up");

    assertRefused(key, chain, "https://a.test", "holds no certificate");
    assertRefused(chain, chain, "https://a.test", "holds no private key");
    assertRefused(cut, key, "https://a.test", "cut short");
    assertRefused(folder.resolve("none.pem"), key, "https://a.test", "none.pem");
    assertRefused(chain, locked, "https://a.test", "has a passphrase");
    assertRefused(chain, files.key("b", EC), "https://a.test", "is not that of the first");
    assertRefused(chain, files.key("d", "genrsa"), "https://a.test", "is not that of the first");
    assertRefused(chain, key, "https://example.com", "*.example.com], not example.com");
    assertRefused(chain, key, "http://localhost:1234", "must be https");
    assertThatThrownBy(() -> Gateway.builder().tls(chain, key).start())
        .hasMessageContaining("Give a public URL");
  }

  @Test
  void aRenewalIsTakenUpOnlyOnceBothFilesAreInPlace() throws Exception {
    Path key = files.key("a", EC);
    Path chain = files.certificate("a", "DNS:localhost");
    Path first = Files.copy(chain, folder.resolve("first"));
    Path nextKey = files.key("b", EC);
    Path next = files.certificate("b", "DNS:localhost");

    try (WebServer server =
        new WebServer("127.0.0.1", 0, null, new ServerCertificate(chain, key))) {
      Files.copy(next, chain, StandardCopyOption.REPLACE_EXISTING);
      server.tls().takeUpRenewal("localhost");
      assertThat(get(server.publicUrl(), first).statusCode()).isEqualTo(404);

      Files.copy(nextKey, key, StandardCopyOption.REPLACE_EXISTING);
      server.tls().takeUpRenewal("localhost");
      assertThat(get(server.publicUrl(), next).statusCode()).isEqualTo(404);
    }
  }

  private static void assertRefused(Path chain, Path key, String url, String cause) {
    assertThatThrownBy(() -> Gateway.builder().tls(chain, key).publicUrl(url).port(0).start())
        .hasMessageContaining(cause)
        .extracting("code")
        .hasToString("invalid_config");
  }

  private static HttpResponse<String> get(URI url, Path trusted) throws Exception {
    return HttpClient.newBuilder()
        .sslContext(SelfSigned.trusting(trusted))
        .build()
        .send(HttpRequest.newBuilder(url).build(), HttpResponse.BodyHandlers.ofString());
  }
}
