package dev.usher.state;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.usher.ErrorCode;
import dev.usher.internal.Resources;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.Cookie.SameSite;
import dev.usher.state.StateFile.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StateFileTest {
  private static final Origin SHOP = Origin.of("https://shop.test");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "playwright.json, PLAYWRIGHT, STRICT, true",
    "bundle.json, SHARE_BUNDLE, STRICT, true",
    "extension.json, COOKIE_JSON, STRICT, false",
    "cookies.txt, COOKIES_TXT, LAX, false"
  })
  void eachFormatIsDetectedAndGivesTheSameLogin(
      String name, Format format, SameSite sameSite, boolean hasStorage) throws IOException {
    BrowserState.Builder expected =
        BrowserState.builder()
            .cookie(
                Cookie.builder("login", Secret.of("k9x2"), "shop.test")
                    .httpOnly(true)
                    .secure(true)
                    .sameSite(sameSite)
                    .build())
            .cookie(
                Cookie.builder("lang", Secret.of("de"), ".shop.test")
                    .path("/app")
                    .expires(Instant.parse("2100-01-01T00:00:00Z"))
                    .build());
    if (hasStorage) {
      expected.localStorage(SHOP, "greeting", Secret.of("Grüße 🌍"));
    }
    String text = Resources.text(getClass(), name);
    Path fromPowerShell = folder.resolve("no-extension");
    Files.writeString(fromPowerShell, "\uFEFF" + text.replace("\n", "\r\n"), UTF_16LE);

    assertThat(StateFile.parse(text).state()).isEqualTo(expected.build());
    assertThat(StateFile.parse("```json\n" + text + "```\n").state()).isEqualTo(expected.build());
    StateFile file = StateFile.read(fromPowerShell);
    assertThat(file.state()).isEqualTo(expected.build());
    assertThat(file.format()).isEqualTo(format);
    assertThat(file.leftOut()).isEmpty();
  }

  @Test
  void everythingLeftOutIsListedWithItsReason() {
    StateFile file =
        StateFile.parse(
            """
            {"cookies": [
               {"name": "a", "value": "first", "domain": "shop.test"},
               {"name": "a", "value": "second", "domain": "shop.test"},
               {"name": "old", "value": "v", "domain": "shop.test", "expires": 1000000000},
               {"name": "sid=hush", "value": "", "domain": "shop.test"},
               7],
             "origins": [
               {"origin": "chrome-extension://abc", "localStorage": []},
               {"origin": "https://shop.test", "localStorage": [{"name": "k\\n"}],
                "indexedDB": [{"name": "db"}], "opfs": [{"path": "f"}]}],
             "credentials": [{"id": "passkey"}]}
            """);

    assertThat(file.leftOut())
        .map(Omission::toString)
        .containsExactly(
            "cookie 1 (a): a later one of the same name replaces it",
            "cookie 3 (old): it expired at 2001-09-09T01:46:40Z",
            "cookie 4 (sid): its name or value has a character that cookies cannot hold",
            "cookie 5: it has no name",
            "origin 1: it is not an http or https origin",
            "localStorage item k? of https://shop.test: it needs a name and a value",
            "IndexedDB database db of https://shop.test: it needs a name, a version of 1 or more,"
                + " and a list of stores",
            "opfs of https://shop.test: Usher cannot restore it",
            "section credentials: it is not cookies or storage");
    assertThat(file.state().cookies()).map(Cookie::value).containsExactly(Secret.of("second"));
  }

  @Test
  void storageValuesThatAreNotStringsKeepTheirSpelling() {
    BrowserState state =
        StateFile.parse(
                """
                {"origins": [{"origin": "https://shop.test",
                  "localStorage": [{"name": 1, "value": 1.50}],
                  "sessionStorage": {"user": {"id": 12345678901234567890}}}]}
                """)
            .state();

    assertThat(state.localStorage(SHOP)).isEqualTo(Map.of("1", Secret.of("1.50")));
    assertThat(state.sessionStorage(SHOP))
        .isEqualTo(Map.of("user", Secret.of("{\"id\":12345678901234567890}")));
  }

  @Test
  void cookiesTxtSurvivesPastingAndNamesBadLines() {
    StateFile file =
        StateFile.parse(
            "shop.test  FALSE  /  FALSE  0  a  b c\nshop.test\tFALSE\t/\tFALSE\t0\tempty\noops");

    assertThat(file.state().cookies()).map(c -> c.value().reveal()).containsExactly("b c", "");
    assertThat(file.leftOut())
        .containsExactly(new Omission("line 3", "it has 1 of the 7 tab-separated fields"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ' '                                   | is empty
          sid=hush; theme=dark                  | is not Playwright storage state
          {"token": "hush"}                     | is not Playwright storage state
          {"cookies": [{"value": hush           | is not valid JSON at line 1
          [] ["hush"]                           | is not valid JSON
          [{"value": "hush"}]                   | The first fault is in cookie 1: it has no name
          {"version": 2, "origins_storage": []} | version other than 1
          """)
  void unusableFileIsRefusedWithoutQuotingIt(String text, String message) {
    assertThatThrownBy(() -> StateFile.parse(text))
        .hasFieldOrPropertyWithValue("code", ErrorCode.INVALID_STATE_FILE)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hush")
        .hasNoCause();
  }

  @Test
  void limitsAreEnforced() throws IOException {
    assertThatThrownBy(() -> StateFile.parse("[".repeat(201))).hasMessageContaining("200 levels");
    assertThatThrownBy(() -> StateFile.parse("[" + "0,".repeat(2_000_000) + "0]"))
        .hasMessageContaining("2,000,000");
    assertThatThrownBy(() -> StateFile.parse("[" + "0,".repeat(100_000) + "0]"))
        .hasMessageContaining("100,000 items");
    Path large = Files.write(folder.resolve("large"), new byte[StateFile.MAX_BYTES + 1]);
    assertThatThrownBy(() -> StateFile.read(large)).hasMessageContaining("32 MiB");
  }

  @Test
  void exportReplacesAReadableFileWithAPrivateOneAndListsHeaders() throws IOException {
    Path file = Files.writeString(folder.resolve("state.json"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    BrowserState storage = BrowserState.builder().sessionStorage(SHOP, "t", Secret.of("1")).build();
    BrowserState state =
        BrowserState.builder().add(storage).header(SHOP, "X-Key", Secret.of("hush")).build();

    assertThat(StateFile.write(state, file))
        .map(Omission::item)
        .containsExactly("header X-Key of https://shop.test");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(StateFile.read(file).state()).isEqualTo(storage);
  }

  @Test
  void exportMakesItsFolderButNeverReplacesOne() {
    StateFile.write(BrowserState.empty(), folder.resolve("new/state.json"));

    assertThat(StateFile.read(folder.resolve("new/state.json")).state().isEmpty()).isTrue();
    assertThatThrownBy(() -> StateFile.write(BrowserState.empty(), folder.resolve("new")))
        .hasFieldOrPropertyWithValue("code", ErrorCode.IO_ERROR);
  }

  @Test
  void whatABrowserHasNoRoomForIsNamed() {
    String cookies =
        IntStream.range(0, 300)
            .mapToObj(
                i ->
                    "{'name':'c%d','value':'1','domain':'h%d.shop.example.com','httpOnly':%b}"
                        .formatted(i, i % 2, i == 299))
            .collect(Collectors.joining(","));
    String json =
        "{'cookies':[%s],'origins':[{'origin':'%s','localStorage':{'big':'%s','token':'t'}}]}"
            .formatted(cookies, SHOP, "x".repeat(6_000_000));

    StateFile file = StateFile.parse(json.replace('\'', '"'));

    assertThat(file.state().cookies()).hasSize(180).anyMatch(Cookie::httpOnly);
    assertThat(file.state().localStorage(SHOP)).containsOnlyKeys("token");
    assertThat(file.leftOut()).hasSize(121).first().asString().contains("item big", "5 MiB");
  }
}
