package dev.usher.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.testing.UsherCli.Result;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class CheckCommandTest extends CliShopFixture {
  @Test
  void printsEachStepAndTheRuleThatMatched() {
    assertThat(usher.run("check").ok().out().replace(shop.url(), "SHOP"))
        .isEqualTo(
            """
            The adapter shop is valid. Envs: staging.
            Trying alice on shop/staging.
            login
              password: POST SHOP/api/login
                200 application/json; charset=utf-8
                matched line 15 (json /codeRequired: true) -> goto code
              code: POST SHOP/api/login
                200 application/json; charset=utf-8
                matched line 22 (has: /token) -> done
              ok
            verify
              verify: GET SHOP/api/me
                200 application/json; charset=utf-8
              ok
            browser
              with the login, SHOP shows [data-testid=customer]
              with no login, it does not
              with no login, it shows #login
              ok
            """);
  }

  @Test
  void aMissShowsTheRedactedResponseBesideTheRulesTried() throws IOException {
    editAdapter("has: /token", "has: /jwt");

    Result result = usher.run("check", "staging", "--user", "bob");

    assertThat(result.out())
        .containsSubsequence(
            "tried line 15",
            "tried line 16 (has: /jwt)",
            "tried line 17",
            "{\"token\":\"[redacted]\"}",
            "FAILED")
        .doesNotContainPattern(JWT);
    assertThat(result.err()).startsWith("unexpected_response: ");
    assertThat(result.status()).isOne();
  }

  @Test
  void aLoggedInSelectorThatStrangersSeeTooFails() throws IOException {
    editAdapter("[data-testid=customer]", "h1");

    Result result = usher.run("check", "--user", "bob", "--json");

    JsonNode report = new ObjectMapper().readTree(result.out());
    assertThat(report.path("ok").booleanValue()).isFalse();
    assertThat(report.path("stages"))
        .map(stage -> stage.path("name").asText() + " " + stage.path("ok"))
        .containsExactly("login true", "verify true", "browser false");
    assertThat(result.err()).startsWith("invalid_config: loggedIn (h1) also matches");
  }

  @Test
  void aRefusedPasswordIsSentAgainOnlyWhenForced() throws IOException {
    editAdapter("Looking-Glass-7", "stale");

    assertThat(usher.run("check", "--user", "alice").err()).startsWith("bad_credentials: ");
    assertThat(usher.run("check", "--user", "alice").err()).contains("--fresh");
    assertThat(shop.refusals()).isOne();

    usher.run("check", "--user", "alice", "--fresh");
    assertThat(shop.refusals()).isEqualTo(2);
  }

  @Test
  void aMistakeInTheFileIsNamedWithItsLine() throws IOException {
    editAdapter("bearer:", "bearrer:");

    Result result = usher.run("check");

    assertThat(result.err()).startsWith("invalid_config: ").contains("usher.yaml:24", "bearer");
    assertThat(result.status()).isEqualTo(64);
  }

  @Test
  void withSeveralEnvsNoneIsLoggedInToUnasked() throws IOException {
    editAdapter("envs:\n", "envs:\n  production: { app: \"" + shop.url() + "\" }\n");

    Result result = usher.run("check").ok();

    assertThat(result.out()).isEqualTo("The adapter shop is valid. Envs: production, staging.\n");
    assertThat(result.err()).contains("usher check ENV");
    assertThat(shop.logins()).isZero();
  }
}
