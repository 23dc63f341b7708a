package dev.usher.form.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.Secret;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SecretGuardTest {
  private static final String PASSWORD = "correct-horse-9";
  private static final String JWT =
      "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhbGljZSJ9.c2lnbmF0dXJlLW9mLWFsaWNl";

  private final SecretGuard guard = new SecretGuard(new Alice());

  @Test
  void holdsBackWhatWasTypedAndNotTheAppsOwnTokens() {
    guard.release(Secret.of(PASSWORD));

    assertThat(guard.allows("https://app.test/callback?token=" + JWT, "")).isTrue();
    assertThat(guard.allows("https://api.test/me", "Bearer " + JWT)).isTrue();
    assertThat(guard.allows("https://app.test/login?p=" + PASSWORD, "")).isFalse();
    assertThat(guard.allows("https://api.test/login", "p=" + PASSWORD)).isFalse();
  }

  private static final class Alice implements FormCredentials {
    @Override
    public String username() {
      return "alice";
    }

    @Override
    public Secret credential(String name, String url) {
      return Secret.of(PASSWORD);
    }

    @Override
    public boolean hasTotp() {
      return false;
    }

    @Override
    public Optional<UsherException> objection(String url) {
      return url.startsWith("https://app.test/")
          ? Optional.empty()
          : Optional.of(new UsherException(ErrorCode.UNSAFE_DESTINATION, "Another site."));
    }
  }
}
