package dev.usher.acceptance.http;

import static dev.usher.acceptance.http.LoginRig.PASSWORD;
import static dev.usher.acceptance.http.LoginRig.header;
import static dev.usher.testing.TestSite.reply;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.sun.net.httpserver.HttpExchange;
import dev.usher.session.Session;
import dev.usher.session.SessionOptions;
import dev.usher.testing.TestSite;
import dev.usher.token.Account;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same login pages in Chromium and in an adapter's steps must send the same requests. */
class BrowserParityTest {
  private static final String FIELDS = "<input name=user><input name=pw type=password>";
  private static final String PLAIN =
      "<form method=post action=/in>" + FIELDS + "<button>Go</button></form>";
  private static final String STEPS =
      """
      login:
        page: { get: "${app}/start", follow: true, then: [{ when: { css: form }, goto: send }] }
        send:
          submit: "form:has([name=pw])"
          form: { user: "${username}", pw: "${password}" }
          follow: true
          then: [{ when: { css: "#done" }, done: true }]
      """;
  private static final List<String> COMPARED =
      List.of(
          "Host",
          "Origin",
          "Referer",
          "Cookie",
          "Content-Type",
          "Upgrade-Insecure-Requests",
          "Sec-Fetch-Site",
          "Sec-Fetch-Mode",
          "Sec-Fetch-Dest");

  private final List<String> seen = new CopyOnWriteArrayList<>();
  private final TestSite app = new TestSite();
  private final TestSite provider = new TestSite();
  private final String elsewhere = provider.url().replace("127.0.0.1", "localhost");
  @TempDir static Path folder;
  private static LoginRig rig;

  @AfterAll
  static void stop() {
    rig.close();
  }

  @BeforeAll
  static void start() {
    rig = new LoginRig(folder);
  }

  @BeforeEach
  void serveTheUsualPages() {
    serve(app, "/start", 200, PLAIN);
    serve(app, "/in", 303, "", "Location", "/home", "Set-Cookie", "sid=1; Path=/");
    serve(app, "/home", 200, "<p id=done>Done");
  }

  @AfterEach
  void stopSites() {
    app.close();
    provider.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<form method=post action=/in>FIELDS<button name=do value=login>Go</button><button name=do value=cancel>No</button></form>",
        "<form action=/nowhere>FIELDS<input type=submit name=go formmethod=post formaction=/in?x=1></form>",
        "<base href=/in><form method=post action='?a=b c' id=f>FIELDS<input type=image name=go></form><input form=f name=outside value=1>",
        "<form method=post action=/in enctype=multipart/form-data><input type=file name=f>FIELDS<textarea name=t>\na\nb</textarea><button>Go</button></form>",
        "<form method=post action=/in enctype=text/plain>FIELDS<button>Go</button></form>",
        "<form method=post action=/in accept-charset=iso-8859-1><input type=hidden name=_charset_>FIELDS<button>Go</button></form>",
        "<meta name=referrer content=no-referrer><form method=post action=/in>FIELDS<button>Go</button></form>",
        """
        <form action=/search><input name=q></form>
        <form method=post action=/in><input type=hidden name='a[]' value='1 &amp; ~*'>FIELDS<input type=hidden name='a[]' value=2>
        <input type=checkbox name=on checked><input type=checkbox name=off><input type=radio name=r value=1><input type=radio name=r value=2 checked>
        <select name=s><option disabled>x<option> y  z </select><select name=m multiple><option selected>1<option>2<option selected>3</select>
        <input name=d value=1 disabled><fieldset disabled><input name=e value=1></fieldset><template><input name=t></template>
        <button type=button name=show>Show</button><button name=go value=1>Go</button></form>"""
      })
  void forms(String html) {
    serve(app, "/start", 200, html.replace("FIELDS", FIELDS));
    assertSameRequests(app.url());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "text/html; charset=windows-1252 | <p>",
        "text/html | <meta charset=windows-1252>",
        "text/html | <meta http-equiv=content-type content='text/html;charset=iso-8859-1'>"
      })
  void legacyCharacterSets(String type, String head) {
    app.on(
        "/start",
        it -> {
          byte[] page =
              (head + PLAIN.replace("<button>", "<button name=go value=Weiteré>"))
                  .getBytes(ISO_8859_1);
          it.getResponseHeaders().add("Content-Type", type);
          it.sendResponseHeaders(200, page.length);
          it.getResponseBody().write(page);
        });
    assertSameRequests(app.url());
    assertThat(seen.get(0)).contains("pw=Schl%FCssel-77");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tenant.localhost", "LocalHost", "127.1", "0x7f.0.0.1"})
  void hostsAsABrowserSpellsThem(String host) {
    assertSameRequests(app.url().replace("127.0.0.1", host));
  }

  @Test
  void cookiesThatABrowserDrops() {
    serve(
        app,
        "/start",
        200,
        PLAIN,
        "Set-Cookie",
        "big=" + "x".repeat(4200),
        "Set-Cookie",
        "control=a\u0001b",
        "Set-Cookie",
        "none=1; SameSite=None",
        "Set-Cookie",
        "__Host-x=1; Path=/",
        "Set-Cookie",
        "foreign=1; Domain=example.com",
        "Set-Cookie",
        "secure=1; Secure",
        "Set-Cookie",
        "deep=\"a b\"; Path=/in");
    assertSameRequests(app.url());
    assertThat(seen.get(1)).contains("Cookie: deep=\"a b\"; secure=1\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<body onload='document.forms[0].submit()'><form method=post action=APP/in><input type=hidden name=SAMLResponse value='a+b='><noscript><button>On</button></noscript></form>",
        "<form method=post action=APP/in><input type=hidden name=t value=1></form><script>document.forms[0].submit()</script>",
        "<meta http-equiv=refresh content='0; url=APP/in'>"
      })
  void pagesThatMoveOnByThemselves(String html) {
    serve(app, "/start", 302, "", "Location", elsewhere + "/form");
    serve(provider, "/form", 200, PLAIN);
    serve(provider, "/in", 200, html.replace("APP", app.url()));
    serve(app, "/in", 303, "", "Location", "/home");
    assertSameRequests(app.url());
  }

  @Test
  void aRedirectThatKeepsTheBody() {
    serve(app, "/in", 307, "", "Location", elsewhere + "/in");
    serve(provider, "/in", 200, "<p id=done>Done");
    assertSameRequests(app.url());
  }

  private void assertSameRequests(String url) {
    try (Session session = rig.sessions.open(SessionOptions.defaults())) {
      Page page = session.page();
      page.navigate(url + "/start");
      page.fill("[name=user]", "alice");
      page.fill("[name=pw]", PASSWORD);
      page.press("[name=pw]", "Enter");
      page.waitForSelector("#done");
    }
    List<String> ofChromium = List.copyOf(seen);
    seen.clear();
    rig.tokens.freshLogin(rig.alice(url, "loginOrigins: '" + elsewhere + "'", STEPS));
    assertThat(String.join("\n\n", seen)).isEqualTo(String.join("\n\n", ofChromium)).contains("77");
  }

  private void serve(TestSite site, String path, int status, String html, String... headers) {
    site.on(
        path,
        it -> {
          seen.add(described(it));
          for (int i = 0; i < headers.length; i += 2) {
            it.getResponseHeaders().add(headers[i], headers[i + 1]);
          }
          reply(it, status, "text/html", html);
        });
  }

  private static String described(HttpExchange request) throws IOException {
    StringBuilder text =
        new StringBuilder(request.getRequestMethod() + " " + request.getRequestURI() + "\n");
    COMPARED.forEach(name -> text.append(name + ": " + header(request, name) + "\n"));
    text.append("Accept: " + header(request, "Accept").split(",")[0] + "\n");
    text.append(new String(request.getRequestBody().readAllBytes(), ISO_8859_1));
    String boundary = header(request, "Content-Type").replaceFirst(".*?(boundary=|$)", "");
    return boundary.isEmpty() ? text.toString() : text.toString().replace(boundary, "BOUNDARY");
  }

  @Test
  void aSessionWithNoPathOpensAtTheLanding() {
    Account alice = rig.alice(app.url(), "", STEPS + "landing: /home?user=${username}");
    try (Session landed = rig.sessions.open(alice);
        Session asked = rig.sessions.open(alice, "/start")) {
      assertThat(landed.page().url()).isEqualTo(app.url("/home?user=alice"));
      assertThat(asked.page().url()).isEqualTo(app.url("/start"));
    }
  }

  @Test
  void aCaptureNamesTheKeysAndBlobsThatItCannotCopy() {
    try (Session session = rig.sessions.open(URI.create(app.url("/home")))) {
      session
          .page()
          .evaluate(
              """
              async () => {
                const key = await crypto.subtle.generateKey({ name: "AES-GCM", length: 128 }, false, ["encrypt"]);
                const values = { keys: { key }, files: new Blob(["a"]), plain: { empty: {} } };
                const open = indexedDB.open("app");
                open.onupgradeneeded = () =>
                  Object.entries(values).forEach(([name, value]) => open.result.createObjectStore(name).put(value, "k"));
                await new Promise((done) => (open.onsuccess = done));
              }""");

      assertThat(session.capture().leftOut().toString())
          .contains("store keys", "store files")
          .doesNotContain("store plain");
    }
  }
}
