package dev.usher.token;

import static dev.usher.token.ShopFixture.failsWith;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.ErrorCode;
import dev.usher.secret.Secret;
import dev.usher.token.internal.credential.Totp;
import org.apache.commons.codec.binary.Base32;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TotpTest {
  /** RFC 6238, appendix B. */
  @ParameterizedTest
  @CsvSource({
    "59,          94287082, 46119246, 90693936",
    "1111111109,  07081804, 68084774, 25091201",
    "1111111111,  14050471, 67062674, 99943326",
    "1234567890,  89005924, 91819424, 93441116",
    "2000000000,  69279037, 90698825, 38618901",
    "20000000000, 65353130, 77737706, 47863826"
  })
  void givesThePublishedCodes(long seconds, String sha1, String sha256, String sha512) {
    assertThat(codeAt(seconds, uri("SHA1", 20))).isEqualTo(sha1);
    assertThat(codeAt(seconds, uri("SHA256", 32))).isEqualTo(sha256);
    assertThat(codeAt(seconds, uri("sha512", 64))).isEqualTo(sha512);
    assertThat(codeAt(seconds, Shop.SEED)).isEqualTo(sha1.substring(2));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gezd gnbv gy3t qojq gezd gnbv gy3t qojq\r\n",
        "GEZD-GNBV-GY3T-QOJQ-GEZD-GNBV-GY3T-QOJQ====",
        "otpauth://totp/Big Shop:carol@example.com?issuer=Big Shop&secret=" + Shop.SEED
      })
  void readsASeedAsSetUpPagesShowIt(String seed) {
    assertThat(codeAt(59, seed)).isEqualTo("287082");
    assertThat(Totp.of(Secret.of(seed)).fingerprint())
        .isEqualTo(Totp.of(Secret.of(Shop.SEED)).fingerprint());
  }

  @ParameterizedTest
  @CsvSource({"59, 755224", "60, 287082"})
  void followsTheUrisPeriod(long seconds, String code) {
    assertThat(codeAt(seconds, "otpauth://totp/x?period=60&secret=" + Shop.SEED)).isEqualTo(code);
  }

  @ParameterizedTest
  @CsvSource({
    "287082,                                        not a seed",
    "GEZDGNBV1890,                                  base32",
    "otpauth://hotp/x?secret=GEZDGNBV,              otpauth://totp",
    "otpauth://totp/x?issuer=GEZDGNBV,              base32",
    "otpauth://totp/x?secret=GEZDGNBV&digits=many,  digits",
    "otpauth://totp/x?secret=GEZDGNBV&period=0,     period",
    "otpauth://totp/x?secret=GEZDGNBV&algorithm=MD5, algorithm"
  })
  void namesTheFaultOfABadSeedWithoutShowingIt(String seed, String fault) {
    assertThat(failsWith(ErrorCode.INVALID_CONFIG, () -> Totp.of(Secret.of(seed))))
        .hasMessageContaining(fault)
        .hasMessageNotContainingAny("GEZDGNBV", "287082");
  }

  private static String uri(String algorithm, int keyBytes) {
    byte[] key = "1234567890".repeat(7).substring(0, keyBytes).getBytes(US_ASCII);
    return "otpauth://totp/rfc?digits=8&algorithm=%s&secret=%s"
        .formatted(algorithm, new Base32().encodeToString(key));
  }

  private static String codeAt(long seconds, String seed) {
    Totp totp = Totp.of(Secret.of(seed));
    return totp.code(totp.stepAt(seconds * 1000)).reveal();
  }
}
