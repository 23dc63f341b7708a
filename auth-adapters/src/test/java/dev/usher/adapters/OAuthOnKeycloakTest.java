package dev.usher.adapters;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.ErrorCode;
import dev.usher.secret.Secret;
import dev.usher.state.Cookie;
import dev.usher.testing.KeycloakAdmin;
import dev.usher.testing.RealApp;
import dev.usher.token.Attempt;
import dev.usher.token.CredentialSource;
import dev.usher.token.EnvSpec;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.Login;
import dev.usher.token.Step;
import dev.usher.token.UserSpec;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("services")
class OAuthOnKeycloakTest extends AdapterRigTest {
  private final RealApp keycloak = RealApp.shared(RealApp.Kind.KEYCLOAK);
  private final KeycloakAdmin admin = new KeycloakAdmin(keycloak);
  private final String issuer = keycloak.url() + "/realms/acme";

  private AdapterRig load(String flow, String user, String password, String seed) {
    return rig.load(
        """
        version: 1
        name: acme
        envs: { local: { app: "%s" } }
        users: { %s: { password: "plain:%s"%s } }
        oauth: { flow: %s, clientId: spa, redirectUri: "${app.origin}/cb", scope: openid }
        inject: [{ cookies: all }]
        verify:
          get: ${api}/protocol/openid-connect/userinfo
          headers: { Authorization: "Bearer ${access_token}" }
          when: { json: { /preferred_username: "${username}" } }
        """
            .formatted(
                issuer, user, password, seed.isEmpty() ? "" : ", totp: plain:" + seed, flow));
  }

  @ParameterizedTest
  @ValueSource(strings = {"code", "password"})
  void userWithTotpLogsInOnceAndRefreshes(String flow) {
    String carol = keycloak.unusedTotpUser();

    Login login = load(flow, carol, RealApp.PASSWORD, RealApp.TOTP_SEED).check();

    assertThat(admin.events("LOGIN", carol)).isEqualTo(1);
    assertThat(admin.events("REFRESH_TOKEN", carol)).isEqualTo(1);
    assertThat(login.bearer()).isEqualTo(login.saved("access_token"));
    assertThat(login.expiresAt()).isBefore(Instant.now().plusSeconds(61));
  }

  @ParameterizedTest
  @ValueSource(strings = {"code", "password"})
  void wrongPasswordOrCodeIsTriedOnce(String flow) {
    String first = keycloak.unusedTotpUser();
    String second = keycloak.unusedTotpUser();

    assertThat(load(flow, first, "wrong", RealApp.TOTP_SEED).failure().code())
        .isEqualTo(ErrorCode.BAD_CREDENTIALS);
    assertThat(load(flow, second, RealApp.PASSWORD, "A".repeat(32)).failure().code())
        .isEqualTo(ErrorCode.BAD_CREDENTIALS);
    assertThat(admin.events("LOGIN_ERROR", first)).isEqualTo(1);
    assertThat(admin.events("LOGIN_ERROR", second)).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"code", "password"})
  void userWhoMustChangeHisPasswordNeedsAPerson(String flow) {
    assertThat(load(flow, "dave", RealApp.PASSWORD, "").failure().code())
        .isEqualTo(ErrorCode.HUMAN_REQUIRED);
  }

  @Test
  void codePageNeedsAPersonWhenThereIsNoSeed() {
    assertThat(load("code", keycloak.unusedTotpUser(), RealApp.PASSWORD, "").failure().code())
        .isEqualTo(ErrorCode.HUMAN_REQUIRED);
  }

  @Test
  void clientCredentialsFromYaml() {
    String file =
        """
        version: 1
        name: acme
        envs: { local: { app: "%s" } }
        oauth: { flow: client_credentials, clientId: robot, clientSecret: "plain:%s" }
        """;

    assertThat(rig.load(file.formatted(issuer, RealApp.PASSWORD)).login().bearer()).isPresent();
    assertThat(rig.load(file.formatted(issuer, "wrong")).failure().code())
        .isEqualTo(ErrorCode.BAD_CREDENTIALS);
  }

  @Test
  void eachFlowWorksFromJava() {
    Login code = fromJava(OAuth.authorizationCode("spa", keycloak.url() + "/cb")).check();
    Login password = fromJava(OAuth.passwordGrant("spa")).check();
    Login client = fromJava(OAuth.clientCredentials("robot").secretInBody()).check();

    assertThat(code.cookies()).extracting(Cookie::name).contains("KEYCLOAK_IDENTITY");
    assertThat(code.saved()).containsKeys("id_token", "refresh_token");
    assertThat(password.saved()).containsKey("refresh_token");
    assertThat(client.bearer()).isPresent();
    assertThat(admin.events("REFRESH_TOKEN", "bob")).isEqualTo(2);
  }

  @Test
  void unregisteredRedirectUriIsNotTakenForAWrongPassword() {
    assertThat(fromJava(OAuth.authorizationCode("spa", keycloak.url() + "/other")).failure())
        .hasMessageContaining("Check the client and redirect URI");
  }

  private AdapterRig fromJava(OAuth.Builder builder) {
    OAuth oauth = builder.issuer(issuer).build();
    UserSpec bob = UserSpec.named("bob").password(CredentialSource.of(Secret.of(RealApp.PASSWORD)));
    return rig.use(
        new FrontendAdapter() {
          @Override
          public String name() {
            return "acme";
          }

          @Override
          public List<EnvSpec> envs() {
            return List.of(EnvSpec.builder("local", keycloak.url()).user(bob).build());
          }

          @Override
          public Step login(Attempt attempt) {
            return oauth.login(attempt);
          }

          @Override
          public Optional<Step> refresh(Attempt attempt, Login login) {
            return oauth.refresh(attempt, login);
          }
        });
  }
}
