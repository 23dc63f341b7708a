package dev.usher.session;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.usher.session.FailureAssertions.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Tracing;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.RequestOptions;
import dev.usher.ErrorCode;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.testing.TestSite;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContextOptionsTest extends LoggedInTestBase {
  private Page open(SessionOptions.Builder options) {
    return sessions.open(alice, "/", options.build()).page();
  }

  @Test
  void relativeUrlsAreUnderTheAppUnlessAnotherBaseIsGiven() {
    app.site.page("/orders", "orders").page("/v2/orders", "newer orders");

    Page page = open(SessionOptions.builder());
    page.navigate("/orders");
    assertThat(page).hasURL("/orders");
    assertThat(page.request().get("/orders").text()).isEqualTo("orders");

    Page other = open(SessionOptions.builder().baseUrl(URI.create(app.site.url("/v2/"))));
    other.navigate("orders");
    assertThat(other.innerText("body")).isEqualTo("newer orders");
  }

  @Test
  void aNamedDeviceGivesWhatIsNotSetBesideIt() {
    String facts =
        "[screen.width, devicePixelRatio, navigator.maxTouchPoints, /Pixel/.test(navigator.userAgent)].join()";

    Page phone = open(SessionOptions.builder().device("Pixel 7"));
    assertThat(phone.evaluate(facts)).isEqualTo("412,2.625,1,true");
    assertThat(phone.viewportSize().width).isEqualTo(412);

    Page altered =
        open(SessionOptions.builder().viewport(400, 500).scale(2).touch(false).device("pixel 7"));
    assertThat(altered.evaluate(facts)).isEqualTo("400,2,0,true");
    assertThat(altered.viewportSize().width).isEqualTo(400);
  }

  @Test
  void pagesSeeTheSchemePermissionsAndPlaceAlsoAfterARecreate() {
    SessionOptions options =
        SessionOptions.builder()
            .colorScheme(ColorScheme.DARK)
            .permissions(List.of("clipboard-read"))
            .geolocation(52.5, 13.4)
            .build();
    Session session = sessions.open(alice, "/", options);
    session.recreate(change -> change.touch(true));

    Object seen =
        session
            .page()
            .evaluate(
                """
                async () => [
                  matchMedia("(prefers-color-scheme: dark)").matches,
                  (await navigator.permissions.query({name: "clipboard-read"})).state,
                  (await new Promise((got) => navigator.geolocation.getCurrentPosition(got))).coords.latitude,
                  navigator.maxTouchPoints,
                ].join()""");
    assertThat(seen).isEqualTo("true,granted,52.5,1");
    assertThat(session.page()).hasURL("/");
  }

  @Test
  void wrongValuesAreNamed() {
    ErrorCode invalid = ErrorCode.INVALID_CONFIG;
    assertFails(invalid, () -> open(SessionOptions.builder().device("Pixel Seven")))
        .hasMessageContaining("Pixel 7");
    assertFails(invalid, () -> open(SessionOptions.builder().permissions(List.of("telepathy"))))
        .hasMessageContaining("telepathy");
    assertFails(invalid, () -> SessionOptions.builder().geolocation(Double.NaN, 0))
        .hasMessageContaining("latitude");
    assertFails(invalid, () -> SessionOptions.builder().scale(0)).hasMessageContaining("scale");
    assertFails(invalid, () -> SessionOptions.builder().baseUrl(URI.create("/orders")))
        .hasMessageContaining("http");
    assertFails(invalid, () -> SessionManager.builder().launchArguments(List.of("lang")))
        .hasMessageContaining("switch");
  }

  @Test
  void launchArgumentsReachTheBrowser() {
    try (SessionManager own =
        SessionManager.builder().launchArguments(List.of("--js-flags=--expose-gc")).build()) {
      assertThat(own.open().page().evaluate("typeof gc")).isEqualTo("function");
    }
  }

  @Test
  @Tag("services")
  void aVideoIsWholeOnceTheSessionHasClosed(@TempDir Path folder) throws IOException {
    sessions.open(alice, "/", SessionOptions.builder().video(folder).build()).close();

    try (Stream<Path> videos = Files.list(folder)) {
      assertThat(videos).singleElement().satisfies(video -> assertThat(video).isNotEmptyFile());
    }
  }

  @Test
  void aTraceOfTheCallersOwnEndsUshersAndBothCanBeSaved(@TempDir Path folder) throws Exception {
    Session session = sessions.open(alice, "/", SessionOptions.builder().trace().build());
    Tracing tracing = session.context().tracing();

    // By reflection, because its return type differs between the supported Playwright versions.
    Tracing.class
        .getMethod("start", Tracing.StartOptions.class)
        .invoke(tracing, new Tracing.StartOptions());
    session.page().reload();
    tracing.stop(new Tracing.StopOptions().setPath(folder.resolve("own.zip")));
    session.stopTracing(folder.resolve("ushers.zip"));

    assertThat(folder.resolve("own.zip")).isNotEmptyFile();
    assertThat(folder.resolve("ushers.zip")).isNotEmptyFile();
  }

  @Test
  void pageRequestsCarryInjectedHeadersToTheirOriginAlone() {
    app.place = RotatingApp.Place.HEADER;
    try (TestSite elsewhere = new TestSite()) {
      elsewhere.on(
          "/",
          exchange ->
              TestSite.reply(
                  exchange, 200, "text/plain", exchange.getRequestHeaders().keySet().toString()));
      app.site.on(
          "/away",
          exchange -> {
            exchange.getResponseHeaders().set("Location", elsewhere.url("/"));
            exchange.sendResponseHeaders(302, -1);
          });
      Page page = open(SessionOptions.builder());

      assertThat(app.users).containsKey(page.request().get("/header").text());
      RequestOptions own = RequestOptions.create().setHeader("x-token", "mine");
      assertThat(page.request().get("/header", own).text()).isEqualTo("mine");
      assertThat(page.request().get(elsewhere.url("/")).text()).doesNotContainIgnoringCase("token");
      assertThat(page.request().get("/away").status()).isEqualTo(302);

      BrowserState bearer =
          BrowserState.builder()
              .header(Origin.of(app.site.url()), "Authorization", Secret.of("Bearer x"))
              .build();
      Page other = sessions.open(SessionOptions.builder().state(bearer).build()).page();
      assertThat(other.request().get(app.site.url("/away")).text())
          .contains("Host")
          .doesNotContain("Authorization");
    }
  }
}
