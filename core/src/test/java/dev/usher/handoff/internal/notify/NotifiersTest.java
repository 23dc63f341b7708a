package dev.usher.handoff.internal.notify;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.post;
import static com.github.tomakehurst.wiremock.client.WireMock.postRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.status;
import static com.github.tomakehurst.wiremock.client.WireMock.urlEqualTo;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.wireMockConfig;
import static com.github.tomakehurst.wiremock.stubbing.Scenario.STARTED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.tomakehurst.wiremock.client.ResponseDefinitionBuilder;
import com.github.tomakehurst.wiremock.http.Fault;
import com.github.tomakehurst.wiremock.junit5.WireMockExtension;
import com.github.tomakehurst.wiremock.verification.LoggedRequest;
import com.google.zxing.common.BitMatrix;
import com.google.zxing.qrcode.decoder.Decoder;
import dev.usher.handoff.Invitation;
import dev.usher.handoff.Notifier;
import dev.usher.handoff.Notifiers;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class NotifiersTest {
  private static final String LINK = "https://usher.example/takeover#" + "ab".repeat(32);
  private static final Secret TOKEN = Secret.of("bot-token");
  private static final String CHANNELS = "/users/@me/channels";
  private static final String MESSAGES = "/channels/77/messages";

  @RegisterExtension
  static final WireMockExtension API =
      WireMockExtension.newInstance()
          .options(wireMockConfig().bindAddress("127.0.0.1").dynamicPort())
          .build();

  private record Sample(
      String id, Secret link, String instructions, Optional<Origin> site, Instant expiresAt)
      implements Invitation {}

  @Test
  void discordKeepsTheBriefInertAndWithinItsLimit() throws IOException {
    API.stubFor(post(CHANNELS).willReturn(okJson("{\"id\":\"77\"}")));
    API.stubFor(post(MESSAGES).willReturn(okJson("{\"id\":\"1\"}")));

    discord().send(invitation("``` @everyone [pay](https://other.example) " + "😀".repeat(1900)));

    assertThat(body(CHANNELS).path("recipient_id").asText()).isEqualTo("42");
    assertThat(requests(MESSAGES).get(0).getHeader("Authorization")).isEqualTo("Bot bot-token");
    JsonNode message = body(MESSAGES);
    assertThat(message.path("allowed_mentions")).hasToString("{\"parse\":[]}");
    assertThat(message.path("flags").asInt()).isEqualTo(4);
    assertThat(message.path("content").asText())
        .hasSizeBetween(1999, 2000)
        .contains("https://shop.example", "<" + LINK + ">", "```\n''' @everyone")
        .endsWith("😀…\n```");
  }

  @Test
  void discordRetriesA429WithTheSameNonce() {
    API.stubFor(post(CHANNELS).willReturn(okJson("{\"id\":\"77\"}")));
    failOnce(MESSAGES, status(429).withBody("{\"retry_after\":0.01}"), "{}");

    discord().send(invitation("Pay"));

    assertThat(requests(MESSAGES)).hasSize(2);
    assertThat(requests(MESSAGES).get(0).getBodyAsString())
        .contains("\"enforce_nonce\":true")
        .isEqualTo(requests(MESSAGES).get(1).getBodyAsString());
  }

  @Test
  void discordSaysWhyAUserCannotBeReached() {
    API.stubFor(post(CHANNELS).willReturn(status(403).withBody("{\"code\":50007}")));

    assertThatThrownBy(() -> discord().send(invitation("Pay")))
        .hasMessageContaining("HTTP 403, code 50007");
    assertThat(requests(CHANNELS)).hasSize(1);
  }

  @Test
  void slackEscapesTheBriefAndWaitsOutA429() throws IOException {
    failOnce("/chat.postMessage", status(429).withHeader("Retry-After", "0"), "{\"ok\":true}");

    slack().send(invitation("<!channel> " + "&".repeat(3000)));

    JsonNode message = body("/chat.postMessage");
    assertThat(message.path("channel").asText()).isEqualTo("U1");
    assertThat(message.path("unfurl_links").asBoolean(true)).isFalse();
    assertThat(message.at("/blocks/1/text/type").asText()).isEqualTo("plain_text");
    assertThat(message.at("/blocks/1/text/text").asText())
        .hasSizeBetween(2990, 3000)
        .startsWith("&lt;!channel&gt;")
        .endsWith("&amp;…");
    assertThat(message.at("/blocks/2/text/text").asText()).startsWith("<" + LINK + "|Take over>");
  }

  @Test
  void slackFailureInA200IsAFailure() {
    API.stubFor(post(anyUrl()).willReturn(okJson("{\"ok\":false,\"error\":\"invalid_auth\"}")));

    assertThatThrownBy(() -> slack().send(invitation("Pay"))).hasMessageContaining("invalid_auth");
  }

  @Test
  void longRateLimitFailsInsteadOfHoldingTheCaller() {
    API.stubFor(post(anyUrl()).willReturn(status(429).withHeader("Retry-After", "3600")));

    assertThatThrownBy(() -> slack().send(invitation("Pay")))
        .hasMessage("Slack is limiting messages. Try again in 3600 s.");
    assertThat(API.getAllServeEvents()).hasSize(1);
  }

  @Test
  void webhookSignatureMatchesTheStandardWebhooksVector() {
    byte[] key = WebhookNotifier.key(Secret.of("whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"));

    assertThat(
            WebhookNotifier.signature(
                key, "msg_p5jXN8AQM9LWM0D4loKWxJek", "1614265330", "{\"test\": 2432232314}"))
        .isEqualTo("v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");
  }

  @Test
  void webhookPostsTheSignedInvitationAndRetriesA503() throws IOException {
    failOnce("/hook", status(503), "");

    Notifiers.webhook(api().resolve("hook"), Secret.of("key")).send(invitation("Pay \"€5\""));

    LoggedRequest sent = requests("/hook").get(1);
    assertThat(body("/hook"))
        .isEqualTo(
            new ObjectMapper()
                .createObjectNode()
                .put("id", "h1")
                .put("url", LINK)
                .put("instructions", "Pay \"€5\"")
                .put("expiresAt", "2030-01-01T00:00:00Z"));
    assertThat(sent.getHeader("webhook-signature"))
        .isEqualTo(
            WebhookNotifier.signature(
                "key".getBytes(UTF_8),
                sent.getHeader("webhook-id"),
                sent.getHeader("webhook-timestamp"),
                sent.getBodyAsString()));
  }

  @Test
  void webhookFollowsNoRedirect() {
    API.stubFor(post("/hook").willReturn(status(307).withHeader("Location", "/elsewhere")));

    assertThatThrownBy(() -> Notifiers.webhook(api().resolve("hook")).send(invitation("Pay")))
        .hasMessageContaining("HTTP 307");
    assertThat(requests("/elsewhere")).isEmpty();
  }

  @Test
  void unreachableWebhookIsNamedWithoutItsPath() {
    API.stubFor(post(anyUrl()).willReturn(aResponse().withFault(Fault.EMPTY_RESPONSE)));

    assertThatThrownBy(() -> Notifiers.webhook(api().resolve("s3cret")).send(invitation("Pay")))
        .hasMessageContaining("did not answer")
        .hasMessageNotContaining("s3cret")
        .hasNoCause();
  }

  @Test
  void wrongSettingsFailAtOnceWithoutQuotingASecret() {
    Stream.<ThrowingCallable>of(
            () -> Notifiers.webhook(URI.create("http://hooks.example/s3cret")),
            () -> Notifiers.webhook(api(), Secret.of("")),
            () -> Notifiers.webhook(api(), Secret.of("whsec_s3cret!")),
            () -> Notifiers.discordDm(TOKEN, "alice"),
            () -> Notifiers.discordDm(Secret.of("s3cret\n"), "42"),
            () -> Notifiers.slack(TOKEN, " "))
        .forEach(
            call ->
                assertThatThrownBy(call)
                    .hasMessageNotContaining("s3cret")
                    .extracting("code")
                    .hasToString("invalid_config"));
  }

  @Test
  void terminalPrintsAQrCodeOfTheLinkAndNoEscapeFromTheBrief() throws Exception {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();

    Notifiers.terminal(new PrintStream(printed)).send(invitation("Pay\033[2J\nnow"));

    String text = printed.toString(UTF_8);
    assertThat(text).contains("  | Pay [2J\n  | now", "\n" + LINK + "\n");
    List<String> rows =
        text.lines()
            .filter(line -> line.startsWith("\033"))
            .map(line -> line.replaceAll("\033\\[[\\d;]+m", ""))
            .toList();
    BitMatrix code = new BitMatrix(rows.get(0).length() - 8);
    for (int y = 0; y < code.getHeight(); y++) {
      for (int x = 0; x < code.getWidth(); x++) {
        if ((y % 2 == 0 ? "▀█" : "▄█").indexOf(rows.get(2 + y / 2).charAt(4 + x)) >= 0) {
          code.set(x, y);
        }
      }
    }
    assertThat(new Decoder().decode(code).getText()).isEqualTo(LINK);
  }

  private static Invitation invitation(String instructions) {
    return new Sample(
        "h1",
        Secret.of(LINK),
        instructions,
        Origin.parse("https://shop.example"),
        Instant.parse("2030-01-01T00:00:00Z"));
  }

  private static URI api() {
    return URI.create("http://127.0.0.1:" + API.getPort() + "/");
  }

  private static Notifier discord() {
    return new DiscordNotifier(api(), TOKEN, "42");
  }

  private static Notifier slack() {
    return new SlackNotifier(api(), TOKEN, "U1");
  }

  private static void failOnce(String path, ResponseDefinitionBuilder failure, String then) {
    API.stubFor(
        post(path)
            .inScenario(path)
            .whenScenarioStateIs(STARTED)
            .willReturn(failure)
            .willSetStateTo("well"));
    API.stubFor(post(path).inScenario(path).whenScenarioStateIs("well").willReturn(okJson(then)));
  }

  private static List<LoggedRequest> requests(String path) {
    return API.findAll(postRequestedFor(urlEqualTo(path)));
  }

  private static JsonNode body(String path) throws IOException {
    return new ObjectMapper().readTree(requests(path).get(0).getBody());
  }
}
