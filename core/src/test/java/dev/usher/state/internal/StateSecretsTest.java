package dev.usher.state.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import java.util.Base64;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StateSecretsTest {
  private final Redactor redactor = new Redactor();

  private static String encodedFile(int bytes) {
    byte[] content = new byte[bytes];
    new Random(1).nextBytes(content);
    return Base64.getEncoder().encodeToString(content);
  }

  @Test
  void tokensOnBothSidesOfALargeFileAreLearned() {
    String json = "{\"token\":\"f1rst-9aZ3-t0ken\",\"photo\":\"%s\",\"jwt\":\"l4st-7bQ2-t0ken\"}";

    StateSecrets.add(redactor, "profile", Secret.of(json.formatted(encodedFile(20_000_000))));

    assertThat(redactor.known("f1rst-9aZ3-t0ken l4st-7bQ2-t0ken"))
        .isEqualTo("[redacted] [redacted]");
  }

  @Test
  void onlyTheStartOfALargeValueIsSearchedFor() {
    String file = encodedFile(3_000_000);

    StateSecrets.add(redactor, "token", Secret.of(file));

    assertThat(redactor.findsKnown(file.substring(16_000, 16_384))).isTrue();
    assertThat(redactor.findsKnown(file.substring(20_000, 21_000))).isFalse();
  }
}
