package dev.usher.adapters;

import static dev.usher.adapters.AdapterRig.HEAD;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.usher.ErrorCode;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.state.IndexedDatabase;
import dev.usher.token.Login;
import dev.usher.token.internal.BrowserLogin;
import dev.usher.token.internal.Logins;
import dev.usher.token.internal.grant.Client;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a finished login yields: its expiry, and its state for a browser. */
class ResultTest extends AdapterRigTest {
  private static final Instant JWT_END =
      Instant.now().plus(365, ChronoUnit.DAYS).truncatedTo(ChronoUnit.SECONDS);
  private static final String JWT = jwt("{\"exp\":" + JWT_END.getEpochSecond() + "}");
  private static final String LOGIN =
      HEAD
          + """
          login:
            in:
              post: ${app}/in
              then:
                - done: true
                  save: { token: "json:/token", jwt: "json:/jwt", life: "json:/life", user: "json:/user",
                    extra?: "json:/extra" }
          """;
  private static final String HUMAN =
      HEAD
          + """
          login: human
          bearer: ${jwt}
          inject: [{ localStorage: { "${env}-token": "${jwt}" } }]
          """;

  private Origin app;

  private static String jwt(String claims) {
    Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
    return "eyJhbGciOiJIUzI1NiJ9." + base64.encodeToString(claims.getBytes(UTF_8)) + ".c2ln";
  }

  @BeforeEach
  void serve() {
    app = Origin.of(rig.site.url());
    rig.answer(
        "/in",
        200,
        "{\"token\":\"a\\\"b\",\"jwt\":\"" + JWT + "\",\"life\":90.5,\"user\":{\"id\":7}}",
        "Set-Cookie",
        "sid-alice=1; HttpOnly; SameSite=Strict; Max-Age=7200",
        "Set-Cookie",
        "other=2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          expires: { seconds: "${life}" }          | PT90.5S
          expires: { after: 1h 30m }               | PT1H30M
          expires: { after: 2d }                   | PT48H
          expires: { cookie: "sid-${username}" }   | PT2H
          bearer: ${token}                         | PT8H
          """)
  void loginLastsAsTheFileSays(String line, Duration life) {
    Instant before = Instant.now().minusSeconds(1);
    Login login = rig.load(LOGIN + line).login();

    assertThat(login.expiresAt()).isBetween(before.plus(life), Instant.now().plus(life));
  }

  @ParameterizedTest
  @CsvSource({"bearer: ${jwt}", "expires: { jwt: \"${jwt}\" }"})
  void jwtEndsTheLogin(String line) {
    assertThat(rig.load(LOGIN + line).login().expiresAt()).isEqualTo(JWT_END);
  }

  @Test
  void lifetimeThatIsNoNumberIsRefused() {
    assertThat(rig.load(LOGIN + "expires: { seconds: '${user}' }").failure())
        .hasMessageContaining("expires.seconds: the value is not a number of seconds");
  }

  @Test
  void onlyWhatIsListedReachesTheBrowser() {
    assertThat(rig.load(LOGIN).login().state().isEmpty()).isTrue();

    BrowserState state =
        rig.load(
                LOGIN
                    + """
                    inject:
                      - localStorage:
                          raw-${username}: ${token}
                          flag: true
                          auth: { token: "${token}", user: "${json.user}", on: true }
                      - sessionStorage: { port: "${app.host}:${app.port}" }
                      - { origin: "https://API.example.com/", headers: { Authorization: "Bearer ${token}" } }
                      - cookies: ["sid-${username}"]
                    """)
            .login()
            .state();

    assertThat(state.localStorage(app))
        .containsOnly(
            entry("raw-alice", Secret.of("a\"b")),
            entry("flag", Secret.of("true")),
            entry("auth", Secret.of("{\"token\":\"a\\\"b\",\"user\":{\"id\":7},\"on\":true}")));
    assertThat(state.sessionStorage(app))
        .containsOnly(entry("port", Secret.of("127.0.0.1:" + rig.site.port())));
    assertThat(state.headers(app)).isEmpty();
    assertThat(state.headers(Origin.of("https://api.example.com")))
        .containsOnly(entry("Authorization", Secret.of("Bearer a\"b")));
    assertThat(state.cookies())
        .singleElement()
        .returns("sid-alice", Cookie::name)
        .returns(true, Cookie::httpOnly)
        .returns(Cookie.SameSite.STRICT, Cookie::sameSite);
  }

  @Test
  void originNarrowsCookiesToItsHost() {
    assertThat(rig.load(LOGIN + "inject: [{ cookies: all }]").login().state().cookies()).hasSize(2);
    rig.load(LOGIN + "inject: [{ cookies: all, origin: 'https://example.com' }]");
    assertThat(rig.login().state().cookies()).isEmpty();
  }

  @Test
  void storesOfOneDatabaseAreJoined() {
    rig.load(
        LOGIN
            + """
            inject:
              - indexedDB: { database: db, version: 3, store: a, records: { k: "${token}" } }
              - indexedDB: { database: db, store: b, keyPath: id, records: { "${username}": { n: 1 } } }
            """);

    String stores =
        """
        [{"name":"a","autoIncrement":false,"indexes":[],"records":[{"value":"a\\"b","key":"k"}]},\
        {"name":"b","autoIncrement":false,"indexes":[],"keyPath":"id",\
        "records":[{"value":{"n":1,"id":"alice"}}]}]\
        """;
    assertThat(rig.login().state().indexedDb(app))
        .containsExactly(new IndexedDatabase("db", 3, Secret.of(stores)));
  }

  @Test
  void loginThatCannotBeInjectedIsNotCached() {
    rig.load(LOGIN + "inject: [{ localStorage: { k: '${extra}' } }]");

    assertThat(rig.failure()).hasMessageContaining("${extra} has no value");
    assertThat(rig.tokens().logout(rig.account())).isFalse();
  }

  @Test
  void humanLoginAsksForAPersonWithoutARequest() {
    assertThat(rig.load(HUMAN).failure().code()).isEqualTo(ErrorCode.HUMAN_REQUIRED);
    assertThat(rig.received).isEmpty();
  }

  @Test
  void personsLoginGivesItsBearerAndIsInjectedWhole() {
    BrowserState left =
        BrowserState.builder()
            .localStorage(app, "local-token", Secret.of(JWT))
            .localStorage(app, "theme", Secret.of("dark"))
            .build();

    Login login = adopt(HUMAN, left);

    assertThat(login.bearer()).contains(Secret.of(JWT));
    assertThat(login.expiresAt()).isEqualTo(JWT_END);
    assertThat(login.state()).isEqualTo(left);
  }

  @Test
  void personsLoginIsKeptThoughItLacksWhatTheFileExpects() {
    BrowserState left = BrowserState.builder().localStorage(app, "k", Secret.of("v")).build();

    Login login = adopt(HUMAN + "expires: { cookie: sid }", left);

    assertThat(login.bearer()).isEmpty();
    assertThat(login.state()).isEqualTo(left);
  }

  private Login adopt(String file, BrowserState state) {
    rig.load(file);
    return Logins.of(rig.tokens())
        .adopt(rig.account(), Client.DEFAULT, new BrowserLogin(state, Client.DEFAULT));
  }
}
