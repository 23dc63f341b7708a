package dev.usher.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Resources;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.Cookie.Partition;
import dev.usher.state.Cookie.SameSite;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;

class StateFilePropertiesTest {
  private static final List<String> SAMPLES =
      List.of("playwright.json", "bundle.json", "extension.json", "cookies.txt");
  private static final List<String> DAMAGE =
      List.of(
          "", "null", "[]", "{}", "\"", "\"\"", "-1", "1e999999", "\t", ".", ":", "..", "\\u0000");

  @Property(seed = "31", tries = 200)
  void exportThenImportLosesNothing(
      @ForAll("cookies") List<Cookie> cookies, @ForAll @Size(max = 4) Map<String, String> storage) {
    Origin origin = Origin.of("http://localhost:8080");
    BrowserState.Builder builder = BrowserState.builder();
    cookies.forEach(builder::cookie);
    storage.forEach((key, value) -> builder.localStorage(origin, key, Secret.of(value)));
    storage.forEach((key, value) -> builder.sessionStorage(origin, value, Secret.of(key)));
    String stores = "[{\"name\":\"s\",\"records\":[{\"key\":1,\"value\":0.10}],\"indexes\":[]}]";
    BrowserState state =
        builder.indexedDb(origin, new IndexedDatabase("db", 3, Secret.of(stores))).build();

    StateFile file = StateFile.parse(StateFile.toJson(state).reveal());

    assertThat(file.leftOut()).isEmpty();
    assertThat(file.state()).isEqualTo(state);
  }

  @Property(seed = "32", tries = 2000)
  void damagedFileGivesACodedErrorOrStateThatExportsCleanly(@ForAll Random random) {
    StringBuilder text =
        new StringBuilder(Resources.text(getClass(), SAMPLES.get(random.nextInt(SAMPLES.size()))));
    int at = random.nextInt(text.length());
    text.replace(at, at + random.nextInt(12), DAMAGE.get(random.nextInt(DAMAGE.size())));

    BrowserState state;
    try {
      state = StateFile.parse(text.toString()).state();
    } catch (UsherException e) {
      assertThat(e.code()).isEqualTo(ErrorCode.INVALID_STATE_FILE);
      assertThat(e).hasMessageNotContaining("k9x2");
      return;
    }
    assertThat(StateFile.parse(StateFile.toJson(state).reveal()).state()).isEqualTo(state);
  }

  @Provide
  Arbitrary<List<Cookie>> cookies() {
    Arbitrary<String> words =
        Arbitraries.strings().alpha().numeric().withChars("-.%é").ofMaxLength(20);
    Arbitrary<Boolean> flags = Arbitraries.of(true, false);
    return Combinators.combine(
            words.filter(name -> !name.isEmpty()),
            words,
            Arbitraries.of("a.test", ".a.test", "127.0.0.1", "[::1]"),
            Arbitraries.of(SameSite.class),
            flags,
            flags,
            Arbitraries.longs().between(4_102_444_800L, CookieFields.LAST_SECOND).optional())
        .as(
            (name, value, domain, sameSite, httpOnly, partitioned, expires) -> {
              Cookie.Builder cookie =
                  Cookie.builder(name, Secret.of(value), domain)
                      .sameSite(sameSite)
                      .httpOnly(httpOnly)
                      .secure(partitioned || sameSite == SameSite.NONE);
              expires.map(Instant::ofEpochSecond).ifPresent(cookie::expires);
              if (partitioned) {
                cookie.partition(new Partition("https://top.test", httpOnly));
              }
              return cookie.build();
            })
        .list()
        .ofMaxSize(5);
  }
}
