package dev.usher.session.internal.form;

import static dev.usher.ErrorCode.BAD_CREDENTIALS;
import static dev.usher.ErrorCode.HUMAN_REQUIRED;
import static dev.usher.ErrorCode.INVALID_CONFIG;
import static dev.usher.ErrorCode.LOCKED;
import static dev.usher.ErrorCode.UNEXPECTED_RESPONSE;
import static dev.usher.ErrorCode.UNSAFE_DESTINATION;
import static dev.usher.session.internal.form.FormSite.FIELDS;
import static dev.usher.session.internal.form.FormSite.FORM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.usher.ErrorCode;
import dev.usher.testing.TestSite;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Logins that must not go through, and what each is called. */
class FormRefusalsTest extends FormTestBase {
  static Stream<Arguments> answers() {
    return Stream.of(
        argumentSet("the form again, twice", 200, FORM + FORM, BAD_CREDENTIALS),
        argumentSet("a page with no form", 200, "<h1>Falsches Passwort</h1>", BAD_CREDENTIALS),
        argumentSet(
            "an unknown language",
            200,
            "Rangt lykilorð. <a href=/login>Aftur</a>",
            BAD_CREDENTIALS),
        argumentSet(
            "the password repeated",
            401,
            "<p class=error>No: " + FormSite.PASSWORD.replace("&", "&amp;") + "</p>",
            BAD_CREDENTIALS),
        argumentSet("one word in an unknown language", 200, "Nei.", BAD_CREDENTIALS),
        argumentSet("a lock", 200, "<p>Your account is locked.</p>" + FORM, LOCKED),
        argumentSet("a rate limit", 429, "Slow down", LOCKED),
        argumentSet("a fault", 500, "Oops", UNEXPECTED_RESPONSE));
  }

  @ParameterizedTest
  @MethodSource("answers")
  void sendsThePasswordOnceWhateverTheAnswer(int status, String html, ErrorCode code) {
    site.on("/session", (exchange, sent) -> TestSite.reply(exchange, status, "text/html", html));

    assertFails(code);

    assertThat(site.posts()).hasSize(1);
  }

  @Test
  void takesTheUnchangedPublicPageForARefusal() {
    site.page(
            "/", "<h1>Shop</h1><a href=/login>Innskrá</a><script>document.cookie = 'a=b'</script>")
        .on("/session", (exchange, sent) -> FormSite.redirect(exchange, "/"));

    assertFails(BAD_CREDENTIALS);
  }

  @Test
  void quotesARefusalThatAScriptShows() {
    site.page("/check", "Fails.")
        .page(
            "/login",
            """
            <form onsubmit="fetch('/check', {method: 'POST', body: new URLSearchParams(new FormData(this))})
              .then(() => why.textContent = 'Invalid Username or Password.'); return false">
            %s<button>Log in</button></form><p id=why></p>
            """
                .formatted(FIELDS));

    assertThat(assertFails(BAD_CREDENTIALS))
        .contains(
            site.url("/login")
                + " did not accept the password of alice."
                + " The page says \"Invalid Username or Password.\". It was sent once.");
    assertThat(site.posts()).hasSize(1);
  }

  @Test
  void sendsARefusedCodeOnce() {
    hasSeed = true;
    String page = "<form method=post action=/done><input name=otp><button>Verify</button></form>";
    site.then(page).page("/done", "Invalid code" + page);

    assertThat(assertFails(BAD_CREDENTIALS)).contains("one-time code of alice");
    assertThat(site.posts()).hasSize(2);
  }

  static Stream<Arguments> gates() {
    return Stream.of(
        argumentSet(
            "a new password",
            "<input type=password placeholder='New password'><input type=password><button>Submit</button>",
            "asks for a new password"),
        argumentSet(
            "terms",
            "<h1>Terms of service</h1><button>I agree</button><a href=/logout>Log out</a>",
            "asks for consent, under \"Terms of service\""),
        argumentSet("a consent", "<h1>Authorize</h1><button>Continue</button>", "asks for consent"),
        argumentSet(
            "a mailed code",
            "<p>We sent a code to your inbox.</p><input name=code inputmode=numeric><button>OK</button>",
            "a code that it has sent"),
        argumentSet("a code, with no seed", "<input name=totp><button>OK</button>", "TOTP seed"),
        argumentSet("a push", "<h1>Approve the sign-in request</h1>", "a further step"));
  }

  @ParameterizedTest
  @MethodSource("gates")
  void leavesToAPerson(String html, String finding) {
    site.then("<form method=post action=/done>" + html + "</form>");

    assertThat(assertFails(HUMAN_REQUIRED)).contains(finding);
    assertThat(site.posts()).hasSize(1);
  }

  @Test
  void seesAGateThatShowsInPlaceOfTheFirstPage() {
    site.home(
        """
        <a href=/logout>Log out</a><form method=post><input type=password placeholder='New password'>
        <input type=password placeholder=Again><button>Save</button></form>
        """);

    assertThat(assertFails(HUMAN_REQUIRED)).contains("asks for a new password");
  }

  @Test
  void sendsNothingPastACaptcha() {
    site.page(
        "/login", FORM.replace("<button>", "<div class=g-recaptcha data-sitekey=k></div><button>"));

    assertThat(assertFails(HUMAN_REQUIRED)).contains("has a CAPTCHA");
    assertThat(site.posts()).isEmpty();
  }

  @Test
  void namesAFieldThatItCannotFill() {
    site.page("/login", FORM.replace("<button>", "<input placeholder=Company required><button>"));

    assertThat(assertFails(HUMAN_REQUIRED)).contains("\"Company\"", "form.fields");
  }

  @Test
  void choosesNoProvider() {
    site.page("/login", "<a href=/a>Sign in with Okta</a> <a href=/b>Sign in with Google</a>");

    assertThat(assertFails(HUMAN_REQUIRED)).contains("\"Sign in with Okta\"", "press");
  }

  @Test
  void callsAServersFaultNoMissingForm() {
    site.on("/login", (exchange, sent) -> TestSite.reply(exchange, 500, "text/plain", "Oops"));

    assertThat(assertFails(UNEXPECTED_RESPONSE)).contains("status 500");
  }

  @Test
  void refusesASelectorThatIsNotCss() {
    form = form.field("text=Company", "acme");

    assertThat(assertFails(INVALID_CONFIG)).contains("text=Company");
  }

  static Stream<Arguments> strays() {
    return Stream.of(
        argumentSet("a redirect to the form", "<script>location = 'THERE/login'</script>"),
        argumentSet("a frame", "<p>Shop</p><iframe src=THERE/login></iframe>"),
        argumentSet("the form's action", FORM.replace("/session", "THERE/session")),
        argumentSet(
            "an action that changes late",
            FORM.replace("<form", "<form onsubmit=\"this.action = 'THERE/session'\"")),
        argumentSet("a 307", FORM.replace("/session", "/moved")),
        argumentSet(
            "a script",
            FORM.replace(
                "<form",
                "<form onsubmit=\"fetch('THERE/session', {method: 'POST', body: p.value}); return false\"")),
        argumentSet("a form with no method", FORM.replace("method=post", "")),
        argumentSet(
            "a query made by a script",
            FORM.replace(
                "<form",
                "<form onsubmit=\"fetch('/session?x=' + encodeURIComponent(p.value)); return false\"")));
  }

  @ParameterizedTest
  @MethodSource("strays")
  void keepsThePasswordFromOtherOriginsAndFromUrls(String html) {
    site.page("/login", html.replace("THERE", provider.url("")))
        .on(
            "/moved",
            (exchange, sent) -> {
              exchange.getResponseHeaders().set("Location", provider.url("/session"));
              exchange.sendResponseHeaders(307, -1);
            });

    assertFails(UNSAFE_DESTINATION);

    assertThat(provider.posts()).isEmpty();
    assertThat(site.withPassword()).allMatch(line -> line.startsWith("POST /moved"));
  }
}
