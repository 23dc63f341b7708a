package dev.usher.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.testing.UsherCli.Result;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class DoctorCommandTest extends CliShopFixture {
  @Test
  void aSoundMachinePassesWithNoLogin() {
    assertThat(usher.run("doctor").ok().out())
        .doesNotContain("FAILED")
        .containsPattern("ok +store +.*usher\\.db")
        .containsPattern("ok +browser +.*, version \\d+")
        .containsPattern("ok +adapter +.*shop");
    assertThat(shop.logins()).isZero();
  }

  @Test
  void everyProblemIsListedNotJustTheFirst() throws IOException {
    editAdapter("version: 1", "version: 9");

    Result result = usher.env("USHER_BROWSER", "/no/such/chrome").run("doctor");

    assertThat(result.out())
        .containsPattern("ok +store")
        .containsPattern("FAILED +browser +browser_unavailable: ")
        .containsPattern("FAILED +adapter +invalid_config: ");
    assertThat(result.status()).isOne();
  }
}
