package dev.usher.acceptance.factors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import dev.usher.ErrorCode;
import dev.usher.secret.Secret;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.session.internal.SessionAccess;
import dev.usher.store.Store;
import dev.usher.testing.TestSite;
import dev.usher.token.Account;
import dev.usher.token.CredentialSource;
import dev.usher.token.Env;
import dev.usher.token.TokenManager;
import dev.usher.token.UserSpec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.Signature;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who gets a signature from a key that comes from a source, on a site that checks it. */
class PasskeyGuardTest {
  /** Asks through a new frame's own WebAuthn too, and tells the server what it got. */
  private static final String ASK =
      """
      <body><script>
        const text = (bytes) => btoa(String.fromCharCode(...new Uint8Array(bytes)));
        const ask = async (from) => {
          const got = await from.navigator.credentials
            .get({publicKey: {challenge: new Uint8Array(16), rpId: "localhost", timeout: 1}, signal: AbortSignal.timeout(WAIT)})
            .then(({response: it}) => [it.authenticatorData, it.clientDataJSON, it.signature].map(text).join(), () => "none");
          await fetch("/got", {method: "POST", body: got});
        };
        const askTwice = async () => {
          await ask(window);
          await ask(document.body.appendChild(document.createElement("iframe")).contentWindow);
        };
      </script>""";

  private static Store store;
  private static TokenManager tokens;
  private static SessionManager sessions;

  @AutoClose private final TestSite app = new TestSite();
  @AutoClose private final TestSite other = new TestSite();
  private final List<Integer> counts = new CopyOnWriteArrayList<>();
  private final List<String> othersGot = new CopyOnWriteArrayList<>();
  private final KeyPair pair = KeyPairGenerator.getInstance("EC").generateKeyPair();
  private final String privateKey =
      Base64.getEncoder().encodeToString(pair.getPrivate().getEncoded());
  private final String url = "http://localhost:" + app.port();

  PasskeyGuardTest() throws GeneralSecurityException {
    app.on(
        "/",
        exchange -> {
          boolean in =
              String.valueOf(exchange.getRequestHeaders().getFirst("Cookie")).contains("sid");
          String login =
              "<h1>Sign in</h1><button onclick='ask(window).then(() => location.reload())'>Sign in with a passkey</button>";
          TestSite.reply(
              exchange,
              200,
              "text/html",
              ASK.replace("WAIT", in ? "500" : "60000")
                  + (in ? "<h1>Orders</h1><a href=/out>Log out</a>" : login));
        });
    app.on("/got", this::check);
    other.page(
        "/",
        ASK.replace("WAIT", "500")
            + "<p>Loading<script>askTwice().then(() => location.replace('"
            + url
            + "'))</script>");
    other.on(
        "/got",
        exchange -> {
          othersGot.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          TestSite.reply(exchange, 200, "text/plain", "");
        });
    app.page(
        "/away",
        "<meta http-equiv=refresh content='0;url=http://localhost:" + other.port() + "/'>");
  }

  private void check(HttpExchange exchange) throws IOException {
    List<byte[]> parts =
        Stream.of(new String(exchange.getRequestBody().readAllBytes(), UTF_8).split(","))
            .map(Base64.getDecoder()::decode)
            .toList();
    try {
      if (parts.size() == 3) {
        Signature signature = Signature.getInstance("SHA256withECDSA");
        signature.initVerify(pair.getPublic());
        signature.update(parts.get(0));
        signature.update(MessageDigest.getInstance("SHA-256").digest(parts.get(1)));
        if (signature.verify(parts.get(2))) {
          counts.add(ByteBuffer.wrap(parts.get(0)).getInt(33));
          exchange.getResponseHeaders().add("Set-Cookie", "sid=" + UUID.randomUUID());
        }
      }
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
    TestSite.reply(exchange, 200, "text/plain", "");
  }

  @BeforeAll
  static void start(@TempDir Path home) {
    store = Store.inFolder(home);
    tokens = TokenManager.builder().store(store).build();
    sessions = SessionManager.builder().tokens(tokens).build();
  }

  @AfterAll
  static void stop() {
    sessions.close();
    tokens.close();
    store.close();
  }

  private Account alice(Env env, String key) {
    String json =
        "{\"credentialId\":\"AAEC-_\",\"rpId\":\"localhost\",\"userHandle\":\"AQ\",\"privateKey\":\"%s\"}";
    return env.user(
        UserSpec.named("alice").passkey(CredentialSource.of(Secret.of(json.formatted(key)))));
  }

  @Test
  void theCountRisesAndTheAgentsSessionCannotSign() {
    Account alice = alice(FormAdapter.of(url), privateKey);
    sessions.open(alice).close();
    tokens.logout(alice);

    try (Session session = sessions.open(alice)) {
      session.page().evaluate("askTwice()");

      assertThat(session.page().innerText("h1")).isEqualTo("Orders");
      assertThat(counts).hasSize(2).isSorted().doesNotHaveDuplicates();
      assertThat(SessionAccess.of(session).redactor().text(privateKey)).doesNotContain(privateKey);
      assertThat(alice.hasCredential("passkey"))
          .as("whether an agent could have it typed")
          .isFalse();
    }
  }

  @Test
  void aPageOnAnotherPortOfTheSameHostGetsNoSignature() {
    Account alice = alice(FormAdapter.of(url + "/away"), privateKey);

    sessions.open(alice, "/", SessionOptions.builder().waitForLogin(false).build()).close();

    assertThat(othersGot).isNotEmpty().containsOnly("none");
    assertThat(counts).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"!!, is not a JSON object", "AAECAwQFBgcICQoL, PKCS #8"})
  void aKeyThatCannotBeUsedIsNamedAndNotShown(String key, String cause) {
    Account alice = alice(FormAdapter.of(url), key);

    assertThatThrownBy(() -> sessions.open(alice))
        .hasFieldOrPropertyWithValue("code", ErrorCode.CREDENTIAL_UNAVAILABLE)
        .hasMessageContaining(cause)
        .hasMessageNotContaining(key);
  }

  @Test
  void aUserWhoseKeyWasNeverAddedIsToldSo() {
    Account alice = FormAdapter.of(url).user(UserSpec.named("alice").storedPasskey());

    assertThatThrownBy(() -> sessions.open(alice)).hasMessageContaining("usher passkey add");
  }
}
