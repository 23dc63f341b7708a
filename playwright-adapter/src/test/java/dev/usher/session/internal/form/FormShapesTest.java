package dev.usher.session.internal.form;

import static dev.usher.session.internal.form.FormSite.FIELDS;
import static dev.usher.session.internal.form.FormSite.FORM;
import static dev.usher.session.internal.form.FormSite.HOME;
import static dev.usher.session.internal.form.FormSite.PASSWORD;
import static dev.usher.session.internal.form.FormSite.show;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The shapes of login page that Usher gets through unaided. */
class FormShapesTest extends FormTestBase {
  private static final String SIGN_UP =
      """
      <form method=post action=/register><input name=u placeholder=Username>
      <input name=p type=password placeholder=Password><button>Sign up</button></form>
      """;

  static Stream<Arguments> pages() {
    return Stream.of(
        argumentSet(
            "beside a search, a language and a sign-up form",
            """
            <form action=/login><input name=q><button>Search</button></form>
            <form action=/login><select name=lang><option>en</select><button>Go</button></form>
            """
                + SIGN_UP
                + FORM),
        argumentSet(
            "behind a button, on a page that shows a sign-up form",
            SIGN_UP + "<button onclick=d.showModal()>Sign in</button><dialog id=d>" + FORM),
        argumentSet(
            "behind a link in a closed menu",
            "<h1>Welcome</h1><nav hidden><a href=/user/signin>Sign in</a></nav>"),
        argumentSet(
            "behind a menu that is drawn when it opens",
            """
            <h1>Shop</h1><button aria-label='User menu' id=b>=</button><p id=m></p>
            <script>b.onclick = () => m.innerHTML = '<a href=/user/signin>Sign in</a>'</script>
            """),
        argumentSet(
            "whose buttons are plain elements",
            """
            <h1>Shop</h1><div id=o style=cursor:pointer>Sign in</div><div id=f hidden>
            <input id=a placeholder=Name><input id=b type=password><span id=g style=cursor:pointer>Log in</span>
            </div><script>o.addEventListener('click', () => (o.remove(), f.hidden = false));
            g.addEventListener('click', () => fetch('/session', {method: 'POST',
              body: new URLSearchParams({u: a.value, p: b.value})}).then(() => location = '/'))</script>
            """),
        argumentSet(
            "under a modal offer",
            FORM
                + """
                <dialog id=d><input type=email placeholder=Email><button>Subscribe</button>
                <button onclick=d.close()>No thanks</button></dialog><script>d.showModal()</script>
                """),
        argumentSet("twice, for phones and desktops", "<div hidden>" + FORM + "</div>" + FORM),
        argumentSet(
            "with fields that only a bot would fill",
            """
            <form method=post action=/session>
            <input name=email style="position:absolute;left:-999px"><input name=u>
            <div style="height:0;overflow:hidden"><input name=x type=password></div>
            <input name=y type=password style="opacity:0">
            <input name=p type=password readonly onfocus="this.readOnly=false"><button>OK</button></form>
            """),
        argumentSet(
            "in Japanese, with no form element",
            """
            <div><p>会社</p><input id=c><p>ユーザー名</p><input id=a><p>パスワード</p><input id=b type=password>
            <button>新規登録</button><div role=button id=go>ログイン</div></div><script>
            go.onclick = () => fetch('/session', {method: 'POST',
              body: new URLSearchParams({u: a.value, p: b.value})}).then(() => location = '/')</script>
            """),
        argumentSet(
            "in a language that Usher does not know",
            """
            <form method=post action=/session>Notandi <input name=u> Lykilorð <input name=p type=password>
            <button type=button onclick="location='/register'">Gleymt</button><button>Innskrá</button></form>
            """),
        argumentSet(
            "in nested shadow roots",
            """
            <x-app></x-app><script>
            const define = (name, html) => customElements.define(name, class extends HTMLElement {
              connectedCallback() { this.attachShadow({mode: 'open'}).innerHTML = html(this) } });
            define('x-field', it => `<input type=${it.getAttribute('type')}>`);
            define('x-button', () => '<button><slot></slot></button>');
            define('x-app', () => `<x-field label=User type=text></x-field>
              <x-field label=Password type=password></x-field><x-button>Sign in</x-button>`);
            const [u, p, go] = document.querySelector('x-app').shadowRoot.children;
            const of = it => it.shadowRoot.firstChild.value;
            go.onclick = () => fetch('/session', {method: 'POST',
              body: new URLSearchParams({u: of(u), p: of(p)})}).then(() => location = '/')</script>
            """),
        argumentSet("in a frame", "<h1>Shop</h1><iframe src=/framed></iframe>"),
        argumentSet(
            "drawn late",
            "<p>Shop</p><script>setTimeout(() => document.body.innerHTML = '%s', 700)</script>"
                .formatted(FORM)),
        argumentSet(
            "wiped by a script after the first typing",
            FORM
                + """
                <script>document.forms[0].p.addEventListener('keyup',
                  () => document.forms[0].reset(), {once: true})</script>
                """),
        argumentSet(
            "whose button waits for a key",
            "<form method=post action=/session onkeyup='go.disabled=false'>"
                + FIELDS
                + "<button id=go disabled>Log in</button></form>"),
        argumentSet(
            "under a cookie notice",
            """
            <form method=post action=/session onsubmit="return window.declined === true">%s<button>Log in</button></form>
            <div id=n style="position:fixed;inset:0;background:#fff">We use cookies.
            <button onclick=n.remove()>Accept all</button>
            <button onclick="declined=true;n.remove()">Reject all</button></div>
            """
                .formatted(FIELDS)),
        argumentSet(
            "with the name first, and a hidden password field",
            """
            <h1>Sign in</h1><form method=post action=/name><input name=u autocomplete=username>
            <input name=p type=password hidden><button>Next</button></form>
            """),
        argumentSet(
            "whose password field slides in after the name",
            """
            <form method=post action=/session onsubmit="if (p.hidden) { p.hidden = false; return false }">
            <input name=u placeholder=Email><input name=p type=password hidden><button>Continue</button></form>
            """),
        argumentSet(
            "whose password field appears when its stand-in is clicked",
            """
            <form method=post action=/session><input name=u type=search placeholder=Username>
            <input id=passwordHint value=Password onfocus="this.hidden = true; p.hidden = false">
            <input name=p type=password hidden><button>Log in</button></form>
            """),
        argumentSet(
            "with only a password",
            "<form method=post action=/session><input type=hidden name=u value=alice>"
                + "<input name=p type=password></form>"),
        argumentSet(
            "after an account picker",
            """
            <h1>Pick an account</h1><a href=/register>malice</a> <a href=/user/signin>Alice A. (alice)</a>
            <a href=/register>Use another account</a>
            """));
  }

  @ParameterizedTest
  @MethodSource("pages")
  void logsInThroughAForm(String html) {
    site.page("/login", html)
        .page("/user/signin", FORM)
        .page("/framed", FORM.replace("<form", "<form target=_top"))
        .page("/register", "The wrong way")
        .on(
            "/name",
            (exchange, sent) ->
                show(
                    exchange,
                    """
                    <form method=post action=/session><input name=u readonly value=%s>
                    <input name=p type=password><button>Sign in</button></form>
                    """
                        .formatted(sent.get("u"))));

    assertLogsIn();

    assertThat(site.withPassword().get(0)).startsWith("POST /session").doesNotContain("email=a");
    assertThat(site.requests).noneMatch(line -> line.contains("/register"));
  }

  static Stream<Arguments> codePages() {
    String box = "<input maxlength=1 size=1 name=c oninput='this.nextElementSibling?.focus();%s'>";
    return Stream.of(
        argumentSet(
            "one box", "<label>Authentication code <input name=c></label><button>Verify</button>"),
        argumentSet(
            "one masked box",
            "<h1>Two-factor login</h1>Passcode <input name=c type=password><button>OK</button>"),
        argumentSet(
            "beside one for a recovery code",
            """
            <h1>Two-step verification</h1><label>Code <input name=c></label><button>Verify</button>
            <label>Recovery code <input></label>
            """),
        argumentSet("six boxes", box.formatted("").repeat(6) + "<button>Verify</button>"),
        argumentSet(
            "six boxes that send themselves",
            box.formatted("").repeat(5)
                + box.formatted("form.requestSubmit()")
                + "<button>Verify</button>"));
  }

  @ParameterizedTest
  @MethodSource("codePages")
  void entersAOneTimeCodeOnce(String fields) {
    hasSeed = true;
    site.then("<form method=post action=/done>" + fields + "</form>");

    assertLogsIn();

    assertThat(site.posts()).hasSize(2);
    assertThat(site.posts().get(1).replaceAll("&?c=", "")).matches("POST /done \\d{6}");
  }

  @Test
  void entersACodeThatIsAskedForWithThePassword() {
    hasSeed = true;
    site.page("/login", FORM.replace("<button>", "<input name=otp><button>"));

    assertLogsIn();

    assertThat(site.posts()).singleElement().asString().matches(".*&otp=\\d{6}");
  }

  @Test
  void asksForThePasswordWhereAMailedCodeComesFirst() {
    site.page(
            "/login",
            "<form method=post action=/name><input name=u autocomplete=username><button>Next</button></form>")
        .page(
            "/name",
            """
            <p>We sent a code to your inbox.</p><input name=code inputmode=numeric><button>OK</button>
            <a href=/reset>Forgot your password?</a> <a href=/password>Use your password instead</a>
            """)
        .page("/password", FORM);

    assertLogsIn();
  }

  @Test
  void staysSignedIn() {
    site.then(
        """
        <h1>Stay signed in?</h1><form method=post action=/done>
        <button name=a value=no>No</button><button name=a value=yes>Yes</button></form>
        """);

    assertLogsIn();

    assertThat(site.posts()).endsWith("POST /done a=yes");
  }

  @Test
  void fillsInTheAdaptersOwnFields() {
    form = form.field("#company", "acme").field("select", "Europe").credentialField("#pin", "pin");
    site.page(
        "/login",
        FORM.replace(
            "<button>",
            """
            <input id=company name=company value=default required><input id=pin name=pin type=password>
            <select name=region><option>US<option value=eu>Europe</select><button>
            """));

    assertLogsIn();

    assertThat(site.posts().get(0)).endsWith("&company=acme&pin=4711&region=eu");
  }

  @Test
  void followsTheNamedProviderAndGivesTheNamedConsent() {
    form = form.press("Continue with Okta").press("allow");
    loginOrigins.add(provider.otherSite(""));
    site.page(
            "/login",
            FORM + "<a href=%s>Continue with Okta</a>".formatted(provider.otherSite("/login")))
        .on("/back", site::admit);
    provider
        .then(
            "<h1>Shop wants access</h1><form method=post action=/done><button>Allow</button></form>")
        .page(
            "/done",
            "<body onload=document.forms[0].submit()><form method=post action=%s></form>"
                .formatted(site.url("/back")));

    assertLogsIn();

    assertThat(site.withPassword()).isEmpty();
  }

  @Test
  void logsInThroughAPopup() {
    loginOrigins.add(provider.otherSite(""));
    site.page(
            "/login",
            """
            <button onclick="window.open('%s', 'login', 'popup')">Sign in</button>
            <script>onmessage = () => location = '/back'</script>
            """
                .formatted(provider.otherSite("/login")))
        .on("/back", site::admit);
    provider.afterPassword(
        (exchange, sent) -> show(exchange, "<script>opener.postMessage(1, '*'); close()</script>"));

    assertLogsIn();
  }

  @Test
  void logsInThroughAFrameOfAnotherSite() {
    loginOrigins.add(provider.otherSite(""));
    site.page(
            "/login",
            "<iframe src=%s></iframe><script>onmessage = () => location = '/back'</script>"
                .formatted(provider.otherSite("/login")))
        .on("/back", site::admit);
    provider.afterPassword(
        (exchange, sent) -> show(exchange, "<script>parent.postMessage(1, '*')</script>"));

    assertLogsIn();
  }

  @Test
  void logsInWhereThePageHashesThePassword() throws Exception {
    String digest =
        HexFormat.of()
            .formatHex(
                MessageDigest.getInstance("SHA-256").digest(("salt" + PASSWORD).getBytes(UTF_8)));
    site.page(
            "/login",
            """
            <form>%s<button>Log in</button></form><script>document.forms[0].onsubmit = async event => {
              event.preventDefault();
              const {u, p} = event.target;
              const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode('salt' + p.value));
              p.value = '';
              const h = [...new Uint8Array(hash)].map(b => b.toString(16).padStart(2, 0)).join('');
              await fetch('/hashed', {method: 'POST', body: new URLSearchParams({u: u.value, h})});
              location = '/';
            }</script>
            """
                .formatted(FIELDS))
        .on(
            "/hashed",
            (exchange, sent) -> {
              if (digest.equals(sent.get("h"))) {
                site.setCookie(exchange, "");
              }
              show(exchange, "");
            });

    assertThat(open().page().locator("#home").count()).isOne();

    assertThat(site.posts()).containsExactly("POST /hashed u=alice&h=" + digest);
  }

  @Test
  void takesAnErrorOfTheAppItselfForNoRefusal() {
    site.home(HOME + "<p class=error>2 logins failed with a wrong password.</p>");

    assertLogsIn();
  }

  @Test
  void takesAGreetingWhereErrorsGoForNoRefusal() {
    site.afterPassword(
            (exchange, sent) -> {
              site.setCookie(exchange, "");
              show(exchange, "");
            })
        .page(
            "/login",
            """
            <form onsubmit="fetch('/session', {method: 'POST', body: new URLSearchParams(new FormData(this))})
              .then(() => { error.textContent = 'Welcome!'; setTimeout(() => location = '/', 1200) }); return false">
            %s<button>Log in</button></form><p id=error></p>
            """
                .formatted(FIELDS));

    assertLogsIn();
  }

  @Test
  void waitsThroughAPageThatMovesOnByItself() {
    site.then("<meta http-equiv=refresh content='1; url=/done'><p>Thank you, alice.</p>");

    assertLogsIn();
  }
}
