package dev.usher.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.store.Store;
import dev.usher.testing.MovableClock;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who gets into the owner's page, and for how long. */
class OwnerSignInTest {
  private static final String PASSCODE = "correct horse ü";
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  private record Browser(String cookie, String key) {}

  private final MovableClock clock = new MovableClock();
  private Store store;
  private Gateway gateway;

  @BeforeEach
  void start(@TempDir Path folder) {
    store = Store.builder().folder(folder).clock(clock).open();
    gateway = serve(PASSCODE, Store.DEFAULT_TENANT);
  }

  @AfterEach
  void stop() {
    gateway.close();
    store.close();
  }

  @Test
  void thereIsNoPageUnlessOneIsAskedFor() throws Exception {
    try (Gateway plain = Gateway.builder().start()) {
      HttpRequest page = HttpRequest.newBuilder(plain.publicUrl().resolve("owner")).build();

      assertThat(plain.ownerPage()).isEmpty();
      assertThat(HTTP.send(page, BodyHandlers.discarding()).statusCode()).isEqualTo(404);
      assertThat(tryPasscode(plain, PASSCODE).statusCode()).isEqualTo(404);
    }
    assertThatThrownBy(() -> OwnerPageOptions.builder(Secret.of("1234")))
        .hasMessageContaining("8 to 200 characters");
  }

  @Test
  void aSignInNeedsBothItsCookieAndItsKeyAndExpires() throws Exception {
    assertThat(tryPasscode(gateway, PASSCODE).headers().firstValue("Set-Cookie").orElseThrow())
        .contains("HttpOnly", "SameSite=Strict", "Max-Age=43200", "Path=/owner");
    Browser owner = signIn();

    assertThat(overview(gateway, new Browser(owner.cookie, ""))).isEqualTo(401);
    assertThat(overview(gateway, new Browser("other=1", owner.key))).isEqualTo(401);
    clock.advance(Duration.ofHours(12).minusSeconds(1));
    assertThat(overview(gateway, owner)).isEqualTo(200);
    clock.advance(Duration.ofSeconds(1));
    assertThat(overview(gateway, owner)).isEqualTo(401);
  }

  @Test
  void aSignInEndsWithSignOutOrANewPasscodeAndIsForOneTenant() throws Exception {
    Browser owner = signIn();
    try (Gateway same = serve(PASSCODE, Store.DEFAULT_TENANT);
        Gateway changed = serve("another passcode", Store.DEFAULT_TENANT);
        Gateway neighbours = serve(PASSCODE, "neighbour")) {
      assertThat(overview(same, carriedTo(same, owner))).isEqualTo(200);
      assertThat(overview(changed, carriedTo(changed, owner))).isEqualTo(401);
      assertThat(overview(neighbours, carriedTo(neighbours, owner))).isEqualTo(401);
    }

    send(call(gateway, "sign-out", "{}"), owner);

    assertThat(overview(gateway, owner)).isEqualTo(401);
  }

  @Test
  void fiveWrongPasscodesCloseTheDoorOfEveryGatewayForTenMinutes() throws Exception {
    Browser owner = signIn();
    for (int guess = 0; guess < 5; guess++) {
      assertThat(tryPasscode(gateway, "guess " + guess).statusCode()).isEqualTo(401);
    }

    try (Gateway second = serve(PASSCODE, Store.DEFAULT_TENANT)) {
      assertThat(tryPasscode(second, PASSCODE).statusCode()).isEqualTo(429);
    }
    assertThat(overview(gateway, owner)).isEqualTo(200);
    clock.advance(Duration.ofMinutes(10));
    assertThat(tryPasscode(gateway, PASSCODE).statusCode()).isEqualTo(200);
  }

  @Test
  void anotherOriginIsRefusedAndABadRequestIsNotQuoted() throws Exception {
    Browser owner = signIn();
    HttpRequest.Builder foreign =
        call(gateway, "overview", "{}").setHeader("Origin", "https://shop.example");

    assertThat(send(foreign, owner).statusCode()).isEqualTo(403);
    HttpResponse<String> cut = send(call(gateway, "sign-in", "{\"passcode\": hunter2"), owner);
    assertThat(cut.statusCode()).isEqualTo(400);
    assertThat(cut.body()).doesNotContain("hunter2");
    assertThat(send(call(gateway, "close", ""), owner).statusCode()).isEqualTo(404);
  }

  private Gateway serve(String passcode, String tenant) {
    OwnerPageOptions.Builder options = OwnerPageOptions.builder(Secret.of(passcode));
    return Gateway.builder().ownerPage(options.store(store).tenant(tenant).build()).start();
  }

  private Browser signIn() throws Exception {
    HttpResponse<String> answer = tryPasscode(gateway, PASSCODE);
    return new Browser(
        answer.headers().firstValue("Set-Cookie").orElseThrow().split(";", 2)[0],
        new ObjectMapper().readTree(answer.body()).path("key").asText());
  }

  /** A cookie is named for the port of the public URL, which a cluster's gateways share. */
  private static Browser carriedTo(Gateway other, Browser owner) {
    return new Browser(owner.cookie.replaceFirst("\\d+=", other.port() + "="), owner.key);
  }

  private static HttpResponse<String> tryPasscode(Gateway at, String passcode) throws Exception {
    String body = "{\"passcode\": \"" + passcode + "\"}";
    return HTTP.send(call(at, "sign-in", body).build(), BodyHandlers.ofString());
  }

  private static int overview(Gateway at, Browser from) throws Exception {
    return send(call(at, "overview", "{}"), from).statusCode();
  }

  private static HttpRequest.Builder call(Gateway at, String action, String body) {
    URI url = at.publicUrl().resolve("owner/api/" + action);
    return HttpRequest.newBuilder(url)
        .header("Origin", Origin.of(url).toString())
        .POST(HttpRequest.BodyPublishers.ofString(body));
  }

  private static HttpResponse<String> send(HttpRequest.Builder call, Browser from)
      throws IOException, InterruptedException {
    call.header("Cookie", from.cookie).header("Usher-Key", from.key);
    return HTTP.send(call.build(), BodyHandlers.ofString());
  }
}
