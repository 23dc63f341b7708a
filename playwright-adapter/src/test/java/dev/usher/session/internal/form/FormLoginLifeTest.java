package dev.usher.session.internal.form;

import static dev.usher.session.internal.form.FormSite.FIELDS;
import static dev.usher.session.internal.form.FormSite.FORM;
import static dev.usher.session.internal.form.FormSite.HOME;
import static dev.usher.session.internal.form.FormSite.PASSWORD;
import static dev.usher.session.internal.form.FormSite.redirect;
import static dev.usher.session.internal.form.FormSite.show;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.usher.ErrorCode;
import dev.usher.session.Session;
import dev.usher.testing.TestSite;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** What becomes of a form's login: cached, seen to be stale, renewed, or kept where it was made. */
class FormLoginLifeTest extends FormTestBase {
  /** An app whose way out is drawn only when its menu is opened. */
  private static final String NO_LOGOUT = "<h1 id=home>Orders</h1><button>Menu</button>";

  @Test
  void theNextOpenShowsNoForm() {
    assertThatThrownBy(() -> tokens.login(alice())).hasMessageContaining("takes a browser");
    assertLogsIn();
    site.requests.clear();

    assertIsHome(open());

    assertThat(site.requests).containsExactly("GET /");
    assertThat(tokens.login(alice()).cookies()).hasSize(1);
  }

  @Test
  void logsInAgainWhenTheServerHasForgottenTheLogin() {
    assertLogsIn();
    site.sessions.clear();

    assertIsHome(open());
    assertIsHome(open());

    assertThat(site.withPassword()).hasSize(2);
  }

  @Test
  void seesAStaleLoginOnAPublicPage() {
    site.on(
        "/",
        (exchange, sent) ->
            show(
                exchange,
                site.isIn(exchange) ? NO_LOGOUT : "<h1>Shop</h1><a href=/login>Log in</a>"));
    assertLogsIn();
    site.sessions.clear();

    assertIsHome(open());

    assertThat(site.withPassword()).hasSize(2);
  }

  @Test
  void seesAStaleLoginInAnAppThatDrawsItselfBeforeItAsks() {
    site.on(
            "/me",
            (exchange, sent) ->
                TestSite.reply(exchange, site.isIn(exchange) ? 200 : 401, "text/plain", "?"))
        .on(
            "/",
            (exchange, sent) -> {
              if (exchange.getRequestHeaders().containsKey("Cookie")) {
                show(
                    exchange,
                    HOME
                        + "<script>fetch('/me').then(it => it.ok || setTimeout(() => location = '/login', 200))</script>");
              } else {
                redirect(exchange, "/login");
              }
            });
    assertLogsIn();
    site.sessions.clear();

    assertIsHome(open());

    assertThat(site.withPassword()).hasSize(2);
  }

  @Test
  void findsTheFormOfASiteWhoseFirstPageOnlySaysNo() {
    site.on(
        "/",
        (exchange, sent) -> {
          boolean isIn = site.isIn(exchange);
          TestSite.reply(exchange, isIn ? 200 : 403, "text/html", isIn ? HOME : "Forbidden");
        });

    assertLogsIn();
  }

  @Test
  void seesAStaleLoginInAnAppThatAlwaysShowsItsWayOut() {
    String form =
        "<a href=/logout>Log out</a><form method=post action=/session>"
            + "<input type=hidden name=u value=alice><input name=p type=password></form>";
    site.on("/", (exchange, sent) -> show(exchange, site.isIn(exchange) ? HOME : form));
    assertLogsIn();
    site.sessions.clear();

    assertIsHome(open());
  }

  @Test
  void aRefusedPasswordCoolsDownAndACorrectedOneDoesNot() {
    password = "Wrong-Horse-7";
    assertFails(ErrorCode.BAD_CREDENTIALS);

    assertThat(assertFails(ErrorCode.BAD_CREDENTIALS)).contains("will not be sent again");
    assertThat(site.posts()).hasSize(1);

    password = PASSWORD;
    assertLogsIn();
  }

  @Test
  void renewsALiveSessionsLoginBeforeItsCookieEnds() {
    site.afterPassword(
        (exchange, sent) -> {
          site.setCookie(exchange, "; Max-Age=600");
          redirect(exchange, "/");
        });
    Session session = assertLogsIn();
    String first = session.context().cookies().get(0).value;

    CLOCK.advance(
        Duration.between(CLOCK.instant(), tokens.login(alice()).expiresAt().minusSeconds(100)));

    await()
        .pollInSameThread()
        .atMost(Duration.ofMinutes(1))
        .until(() -> !session.context().cookies().get(0).value.equals(first));
    assertThat(site.sessions).hasSize(2).contains(session.context().cookies().get(0).value);
  }

  @Test
  void survivesAnAppThatSpendsItsCookieAtEachLoad() {
    site.on(
        "/",
        (exchange, sent) -> {
          if (site.isIn(exchange)) {
            site.sessions.clear();
            site.setCookie(exchange, "");
            show(exchange, NO_LOGOUT);
          } else {
            redirect(exchange, "/login");
          }
        });

    assertLogsIn().close();
    assertLogsIn();
  }

  @Test
  void opensWhereTheLoginEndedIfItHoldsOnlyThere() {
    site.afterPassword(
            (exchange, sent) -> {
              site.setCookie(exchange, "");
              redirect(exchange, "/?username=alice");
            })
        .on(
            "/",
            (exchange, sent) ->
                show(
                    exchange,
                    site.isIn(exchange) && exchange.getRequestURI().getQuery() != null
                        ? HOME
                        : FORM));

    assertLogsIn();

    assertThat(assertLogsIn().page().url()).isEqualTo(site.url("/?username=alice"));
  }

  @Test
  void givesEachSessionItsOwnLoginIfItsIdIsInTheUrl() {
    site.page("/login", FORM + "<script>document.cookie = 'language=en'</script>")
        .afterPassword((exchange, sent) -> redirect(exchange, "/in?sid=" + UUID.randomUUID()))
        .page("/in", HOME);

    Session first = assertLogsIn();
    Session second = open();

    assertIsHome(second);
    assertThat(second.page().url()).isNotEqualTo(first.page().url());
    assertThat(site.withPassword()).hasSize(2);
    assertThatThrownBy(() -> tokens.login(alice())).hasMessageContaining("takes a browser");
  }

  @Test
  void leavesNoPasswordInAPageWhoseKeyIsInMemory() {
    site.on("/key", (exchange, sent) -> TestSite.reply(exchange, 200, "text/plain", "k"))
        .page(
            "/",
            """
            <form>%s<button>Log in</button></form><script>
            localStorage.theme = 'dark';
            document.forms[0].onsubmit = async event => {
              event.preventDefault();
              console.log(event.target.p.value);
              await fetch('/key', {method: 'POST', body: new URLSearchParams(new FormData(event.target))});
              event.target.hidden = true;
              document.body.insertAdjacentHTML('beforeend', '%s');
            }</script>
            """
                .formatted(FIELDS, HOME));

    Session session = assertLogsIn();

    assertThat(session.page().evaluate("document.forms[0].p.value")).isEqualTo("");
    assertThat(session.page().requests()).noneMatch(request -> request.postData() != null);
    assertThat(session.page().consoleMessages()).isEmpty();
  }

  @Test
  void logsInOverAWebSocket() throws IOException {
    String right = "alice:" + PASSWORD;
    try (LoginSocket socket =
        new LoginSocket(text -> List.of(right, "ticket").contains(text) ? "ticket" : "no")) {
      site.page(
          "/",
          """
          <body><script>
          const socket = new WebSocket('%s');
          const ask = said => {
            document.body.innerHTML = `<p class=error>${said}</p><form>%s<button>Log in</button></form>`;
            document.forms[0].onsubmit = ({target}) => (socket.send(target.u.value + ':' + target.p.value), false);
          };
          socket.onopen = () => localStorage.ticket ? socket.send(localStorage.ticket) : ask('');
          socket.onmessage = ({data}) => data === 'no'
            ? ask('Nope') : (localStorage.ticket = data, document.body.innerHTML = '%s');
          </script>
          """
              .formatted(socket.url(), FIELDS, NO_LOGOUT));
      password = "Wrong-Horse-7";
      assertFails(ErrorCode.BAD_CREDENTIALS);
      password = PASSWORD;

      assertIsHome(open());
      assertIsHome(open());

      assertThat(socket.messages)
          .filteredOn(text -> text.startsWith("alice"))
          .containsExactly("alice:Wrong-Horse-7", right);
    }
  }

  private static void assertIsHome(Session session) {
    assertThat(session.page().locator("#home").count()).isOne();
  }
}
