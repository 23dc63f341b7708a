package dev.usher.token;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.ErrorCode;
import dev.usher.event.UsherEvent.LoginEvent;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CachingTest extends ShopFixture {
  @Test
  void aCacheHitTouchesNoSourceNoServerAndNoStore() {
    AtomicInteger reads = new AtomicInteger();
    CredentialSource counted =
        (account, name) -> {
          reads.incrementAndGet();
          return Secret.of(Shop.PASSWORD);
        };
    Account zoe = env.user(UserSpec.named("zoe").password(counted));
    Login first = tokens.login(zoe);
    Store store = stores.open();
    TokenManager other = worker(settings -> settings.store(store));
    assertThat(other.login(zoe).cached()).isTrue();

    store.close();
    Login again = other.login(zoe);

    assertThat(first.cached()).isFalse();
    assertThat(again.bearer()).isEqualTo(first.bearer());
    assertThat(again.state()).isEqualTo(first.state());
    assertThat(again.expiresAt()).isEqualTo(clock.instant().plus(Shop.LIFE));
    assertThat(reads).hasValue(1);
    assertThat(shop.count("/login")).isOne();
    assertThat(shop.count("/me")).as("verified once, when it was read from the store").isOne();
  }

  @Test
  void envsOfOneRealmShareALoginAndEachGetsItsOwnState() {
    FrontendAdapter adapter =
        new ShopAdapter(
            at("staging", "https://staging.example.com").realm("nonprod"),
            at("release-*", "https://${env}.example.com").realm("nonprod"));

    Login staging = tokens.login(adapter.env("staging").user("alice"));
    Login release = tokens.login(adapter.env("release-7").user("alice"));

    assertThat(release.bearer()).isEqualTo(staging.bearer());
    assertThat(release.state().origins())
        .containsExactly(Origin.of("https://release-7.example.com"));
  }

  @Test
  void nothingElseSharesALogin() {
    FrontendAdapter wild = new ShopAdapter(at("pr-*", "https://${env}.example.com"));
    FrontendAdapter renamed =
        new ShopAdapter(shop.site.url()) {
          @Override
          public String name() {
            return "admin";
          }
        };

    assertThat(
            Stream.of(
                tokens.login(alice),
                tokens.login(env.user("bob")),
                worker(settings -> settings.tenant("acme")).login(alice),
                tokens.login(renamed.env("local").user("alice")),
                tokens.login(wild.env("pr-1").user("alice")),
                tokens.login(wild.env("pr-2").user("alice"))))
        .extracting(ShopFixture::bearer)
        .doesNotHaveDuplicates();
  }

  @Test
  void aChangedUrlIsNeverSentTheOldServersToken() {
    Shop moved = own(new Shop(clock));
    tokens.login(alice);

    Login login = tokens.login(new ShopAdapter(moved.site.url()).env("local").user("alice"));

    assertThat(login.cached()).isFalse();
    assertThat(moved.count("/me") + moved.count("/refresh")).isZero();
  }

  @Test
  void aTrailingSlashOrCapitalsChangeNothing() {
    tokens.login(alice);

    Env sloppy = new ShopAdapter(shop.site.url().replace("http", "HTTP") + "/").env("local");

    assertThat(sloppy.app()).isEqualTo(shop.site.url());
    assertThat(tokens.login(sloppy.user("alice")).cached()).isTrue();
  }

  @Test
  void aFreshLoginReplacesTheCachedOneUnlessItFails() {
    Login first = tokens.login(alice);
    Login second = tokens.freshLogin(alice);
    shop.outage = 500;
    failsWith(ErrorCode.UNEXPECTED_RESPONSE, () -> tokens.freshLogin(alice));
    shop.outage = 0;

    assertThat(second.bearer()).isNotEqualTo(first.bearer());
    assertThat(tokens.login(alice).bearer()).isEqualTo(second.bearer());
    assertThat(worker().login(alice).bearer()).isEqualTo(second.bearer());
  }

  @Test
  void logoutForgetsOneAccount() {
    tokens.login(alice);
    tokens.login(env.user("bob"));

    assertThat(tokens.logout(alice)).isTrue();
    assertThat(tokens.logout(alice)).isFalse();
    assertThat(tokens.login(alice).cached()).isFalse();
    assertThat(worker().login(env.user("bob")).cached()).isTrue();
  }

  @Test
  void theStoreShowsNoSecret() throws Exception {
    Login login = tokens.login(alice);
    String cookie = login.cookies().get(0).value().reveal();

    StringBuilder files = new StringBuilder();
    try (Stream<Path> paths = Files.list(folder)) {
      for (Path file : paths.filter(path -> path.toString().matches(".*db(-wal)?")).toList()) {
        files.append(Files.readString(file, ISO_8859_1));
      }
    }

    assertThat(files).contains(alice.key()).doesNotContain(bearer(login), cookie, "ss ${x}");
    assertThat(login.toString()).doesNotContain(bearer(login));
  }

  @Test
  void eachTryIsAnEventAndACacheHitIsNot() {
    tokens.login(alice);
    tokens.login(alice);
    failsWith(ErrorCode.LOCKED, () -> tokens.login(env.user("erin")));

    assertThat(events)
        .map(LoginEvent.class::cast)
        .map(e -> String.join(" ", e.tenant(), e.adapter(), e.realm(), e.user(), "" + e.failure()))
        .containsExactly(
            "default shop local alice " + Optional.empty(),
            "default shop local erin " + Optional.of(ErrorCode.LOCKED));
  }

  @Test
  void aClosedManagerSaysSo() {
    tokens.login(alice);
    tokens.close();

    assertThat(failsWith(ErrorCode.CONFLICT, () -> tokens.login(alice)))
        .hasMessageContaining("closed");
  }

  private EnvSpec.Builder at(String name, String app) {
    return EnvSpec.builder(name, app).api(shop.site.url());
  }
}
