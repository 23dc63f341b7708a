package dev.usher.acceptance.http;

import static dev.usher.acceptance.http.LoginRig.header;
import static dev.usher.testing.TestSite.reply;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.testing.TestSite;
import dev.usher.token.Account;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An adapter whose rules take any answer for a success must not lock the account. */
class FalseLoginTest {
  private static final String CREDULOUS =
      """
      login:
        send: { post: "${app}/login", form: { p: "${password}" }, then: [{ when: { status: 200 }, done: true }] }
      inject: [{ cookies: all }]
      """;
  private static final String FORM =
      "<form method=post><input name=username><input type=password name=p><button>Log in</button></form>";

  @TempDir static Path folder;
  private static LoginRig rig;

  private final List<String> agents = new CopyOnWriteArrayList<>();
  private final TestSite app =
      new TestSite()
          .page("/admin", FORM)
          .on(
              "/login",
              it -> {
                agents.add(header(it, "User-Agent"));
                boolean good =
                    new String(it.getRequestBody().readAllBytes(), UTF_8).equals("p=right-horse");
                it.getResponseHeaders()
                    .add("Set-Cookie", "sid=" + (good ? header(it, "User-Agent").hashCode() : 0));
                reply(it, 200, "text/plain", good ? "Ok." : "Fails.");
              })
          .on(
              "/",
              it ->
                  reply(
                      it,
                      200,
                      "text/html",
                      header(it, "Cookie").equals("sid=" + header(it, "User-Agent").hashCode())
                          ? "<h1>Hello</h1>"
                          : FORM));

  @BeforeAll
  static void start() {
    rig = new LoginRig(folder);
  }

  @AfterAll
  static void stop() {
    rig.close();
  }

  @AfterEach
  void stopApp() {
    app.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"loggedIn: h1\nloggedOut: form", ""})
  void aNewLoginThatShowsTheFormStartsTheCoolDown(String markers) {
    Account alice = rig.alice(app.url(), "", CREDULOUS + markers, "stale-horse");

    UsherException first = rig.failure(alice);

    assertThat(first.code()).isEqualTo(ErrorCode.BAD_CREDENTIALS);
    assertThat(first).hasMessageContaining("password is probably wrong");
    assertThat(rig.failure(alice)).hasMessageContaining("will not be sent again");
    assertThat(agents).hasSize(1);
  }

  @Test
  void aLoginThatIsTiedToTheUserAgentOrBarredFromOnePageIsNotFalse() {
    Account alice =
        rig.alice(app.url(), "", CREDULOUS + "loggedIn: h1\nloggedOut: form", "right-horse");

    assertThatThrownBy(() -> rig.sessions.open(alice, "/admin"))
        .hasMessageContaining("is not logged in as");
    assertThat(rig.opened(alice)).isEqualTo("Hello");
  }
}
