package dev.usher.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs its seeds in every build. {@code scripts/fuzz} searches on from them. */
class StateFileFuzzTest {
  static Stream<byte[]> seeds() {
    return Stream.of(
            """
            {"cookies": [{"name": "a", "value": "b", "domain": ".shop.example", "path": "/", "expires": 4e9,
              "httpOnly": true, "secure": true, "sameSite": "Lax", "partitionKey": "https://top.example"}],
             "origins": [{"origin": "https://shop.example", "localStorage": [{"name": "k", "value": "v"}],
              "indexedDB": [{"name": "d", "version": 1, "stores": []}]}]}""",
            """
            {"version": 1, "cookies": [], "origins_storage": {"https://shop.example": {"localStorage": {"k": "v"}, "sessionStorage": {"k": "v"}}}}""",
            """
            [{"name": "a", "value": "b", "domain": "shop.example", "hostOnly": true, "expirationDate": "2090-01-01T00:00:00Z"}]""",
            "# Netscape HTTP Cookie File\n#HttpOnly_.shop.example\tTRUE\t/\tTRUE\t4000000000\ta\tb\n",
            "# Netscape HTTP Cookie File\nշttpOnly_.shop.example\tTRUE\t/\tTRUE\t0\ta\tb\n")
        .map(seed -> seed.getBytes(UTF_8));
  }

  @MethodSource("seeds")
  @FuzzTest
  void fuzz(byte[] bytes) {
    aFileIsRefusedOrWhatIsReadCanBeWrittenAndReadAgain(bytes);
  }

  @MethodSource("seeds")
  @ParameterizedTest(name = "seed {index}")
  void aFileIsRefusedOrWhatIsReadCanBeWrittenAndReadAgain(byte[] bytes) {
    BrowserState state;
    try {
      state = StateFile.parse(new String(bytes, UTF_8)).state();
    } catch (UsherException e) {
      assertThat(e.code()).isEqualTo(ErrorCode.INVALID_STATE_FILE);
      return;
    }
    assertThat(StateFile.parse(StateFile.toJson(state).reveal()).state().origins())
        .isSubsetOf(state.origins());
  }
}
