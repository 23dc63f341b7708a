package dev.usher.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;

import dev.usher.session.ImpersonatingApp.Evidence;
import dev.usher.share.ShareClient;
import dev.usher.token.Account;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever a page does, the cached login stays its own user's. */
@Timeout(90)
class SameUserTest extends LoggedInTestBase {
  @AutoClose private final ImpersonatingApp office = new ImpersonatingApp();
  private final Account admin = office.admin();

  private String userAfter(String link) {
    try (Session session = sessions.open(admin)) {
      session.page().getByText(link).click();
      return session.page().innerText("h1");
    }
  }

  private String nextUser() {
    try (Session session = sessions.open(admin)) {
      return session.page().innerText("h1");
    }
  }

  @ParameterizedTest
  @EnumSource
  void anImpersonationStaysInItsSession(Evidence evidence) {
    office.evidence = evidence;

    assertThat(userAfter("Impersonate")).isEqualTo("bob");

    assertThat(nextUser()).isEqualTo("admin");
    assertThat(office.logins).hasValue(1);
  }

  @Test
  void anImpersonationIsNotSeenByASessionThatOpensMeanwhile() {
    Session first = sessions.open(admin);
    first.page().getByText("Impersonate").click();
    assertThat(first.page().innerText("h1")).isEqualTo("bob");

    assertThat(nextUser()).isEqualTo("admin");
  }

  @Test
  void aPathThatImpersonatesAsItOpensIsNotSaved() {
    office.evidence = Evidence.JSON_NAME;
    sessions.open(admin, "/impersonate").close();

    assertThat(nextUser()).isEqualTo("admin");
  }

  @ParameterizedTest
  @EnumSource(names = {"IDENTITY", "JSON_NAME"})
  void aLoginThatTheServerHasMadeAnothersIsReplaced(Evidence evidence) {
    office.evidence = evidence;

    assertThat(userAfter("Switch")).isEqualTo("bob");

    assertThat(nextUser()).isEqualTo("admin");
    assertThat(office.logins).hasValue(2);
  }

  @ParameterizedTest
  @EnumSource(
      mode = EXCLUDE,
      names = {"MUTE_VERIFY", "NONE"})
  void aRotatedCookieCostsNoLogin(Evidence evidence) {
    office.evidence = evidence;

    userAfter("Rotate");
    userAfter("Rotate");

    assertThat(nextUser()).isEqualTo("admin");
    assertThat(office.logins).hasValue(1);
  }

  @Test
  void withNothingToTellTheUserARotationAfterAnActionIsNotSaved() {
    office.evidence = Evidence.NONE;

    userAfter("Rotate");

    assertThat(nextUser()).isEqualTo("admin");
    assertThat(office.logins).hasValue(2);
  }

  @ParameterizedTest
  @CsvSource({"3, 2", "2, 3", "1, 3", "3, 1"})
  void aCookieInChunksIsSavedAsOneSet(int before, int after) {
    office.chunks = before;
    tokens.login(admin);
    office.chunks = after;

    userAfter("Rotate");

    assertThat(tokens.login(admin).state().cookies()).hasSize(after);
    assertThat(nextUser()).isEqualTo("admin");
    assertThat(office.logins).hasValue(1);
  }

  @Test
  void anotherTenantsSharedLoginsAreRefusedAtBuild() {
    ShareClient others = ShareClient.builder().store(store).tenant("other").build();

    assertThatThrownBy(() -> SessionManager.builder().tokens(tokens).sharing(others).build())
        .hasMessageContaining("ShareClient name different tenants");
  }
}
