package dev.usher.token;

import static dev.usher.token.ShopFixture.bearer;
import static dev.usher.token.ShopFixture.failsWith;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AdapterTesterTest {
  private static final String URL = "https://shop.invalid";

  private final Env env = new ShopAdapter(URL).env("local");
  private final List<Request> sent = new ArrayList<>();

  private AdapterTester answering(Response... answers) {
    return AdapterTester.answering(
        request -> {
          sent.add(request);
          return answers[sent.size() - 1];
        });
  }

  private static Response granted(String token) {
    return Response.of(
        200, "{\"token\":\"%s\",\"refresh\":\"r-%s\",\"millis\":60000}".formatted(token, token));
  }

  @Test
  void runsALoginARefreshAndAVerifyWithTheirCookies() {
    AdapterTester tester =
        answering(
            Response.of(200, "{\"mfa\":true}").withHeader("Set-Cookie", "step=1"),
            granted("first").withHeader("Set-Cookie", "sid=2"),
            granted("second"),
            Response.of(200, "{}"),
            Response.of(401, "{}"));

    Login first = tester.login(env.user("carol"));
    Login second = tester.refresh(first).orElseThrow();

    assertThat(sent.get(1).body()).containsPattern("\"code\":\"\\d{6}\"");
    assertThat(sent.get(1).headers()).containsEntry("cookie", "step=1");
    assertThat(sent.get(2).url()).isEqualTo(URL + "/refresh");
    assertThat(sent.get(2).body()).isEqualTo("{\"refresh\":\"r-first\"}");
    assertThat(bearer(second)).isEqualTo("second");
    assertThat(second.state().cookies()).hasSize(2);
    assertThat(tester.verify(second)).isTrue();
    assertThat(tester.verify(second)).isFalse();
  }

  @Test
  void aRefusalHasItsCodeAndNoCoolDown() {
    AdapterTester tester = answering(Response.of(401, "{}"), granted("first"));

    failsWith(ErrorCode.BAD_CREDENTIALS, () -> tester.login(env.user("alice")));

    assertThat(bearer(tester.login(env.user("alice")))).isEqualTo("first");
  }

  @Test
  void anOutageIsNoAnswerToVerify() {
    AdapterTester tester = answering(granted("first"), Response.of(503, ""));
    Login login = tester.login(env.user("alice"));

    failsWith(ErrorCode.UNREACHABLE, () -> tester.verify(login));
  }

  @Test
  void theOriginGuardHolds() {
    Account account =
        ShopFixture.loggingInBy(
            EnvSpec.builder("local", URL),
            attempt ->
                Request.post(URL)
                    .field("password", attempt.password())
                    .followRedirects()
                    .then(response -> Step.done()));
    AdapterTester tester =
        answering(Response.of(307, "").withHeader("Location", "https://other.invalid/"));

    failsWith(ErrorCode.UNSAFE_DESTINATION, () -> tester.login(account));
    assertThat(sent).hasSize(1);
  }

  @Test
  void aFailedAssertionReachesTheTest() {
    AssertionError failure = new AssertionError("no such request was expected");
    AdapterTester tester =
        AdapterTester.answering(
            request -> {
              throw failure;
            });

    assertThatThrownBy(() -> tester.login(env.user("alice"))).isSameAs(failure);
  }
}
