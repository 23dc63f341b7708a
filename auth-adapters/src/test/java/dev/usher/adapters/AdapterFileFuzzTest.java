package dev.usher.adapters;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs its seeds in every build. {@code scripts/fuzz} searches on from them. */
class AdapterFileFuzzTest {
  @TempDir static Path folder;

  static Stream<byte[]> seeds() throws IOException {
    return Stream.of(
        Files.readAllBytes(
            Checkout.path("auth-adapters/src/test/resources/dev/usher/adapters/every-key.yaml")),
        (AdapterRig.HEAD + "oauth: { flow: code, clientId: a, redirectUri: 'app:/cb' }")
            .getBytes(UTF_8),
        (AdapterRig.HEAD + "login: form\nform: { start: /in, fields: { '#a': '${username}' } }")
            .getBytes(UTF_8));
  }

  @MethodSource("seeds")
  @FuzzTest
  void fuzz(byte[] bytes) throws IOException {
    aFileLoadsOrIsRefusedByName(bytes);
  }

  @MethodSource("seeds")
  @ParameterizedTest(name = "seed {index}")
  void aFileLoadsOrIsRefusedByName(byte[] bytes) throws IOException {
    Path file = Files.write(folder.resolve("usher.yaml"), bytes);
    try {
      Adapters.load(file);
    } catch (UsherException e) {
      assertThat(e.code()).isEqualTo(ErrorCode.INVALID_CONFIG);
      assertThat(e).hasMessageContaining("usher.yaml");
    }
  }
}
