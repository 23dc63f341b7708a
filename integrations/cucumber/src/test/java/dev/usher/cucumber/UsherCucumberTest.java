package dev.usher.cucumber;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.examples.demo.DemoSite;
import io.cucumber.core.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UsherCucumberTest {
  private static final String FEATURE =
      """
      Feature: Shop
        Scenario: Passes
          When bob opens the shop
          Then it greets bob
        Scenario: Fails
          When bob opens the shop
          Then it greets carol
      """;

  @Test
  void onlyAFailedScenarioLeavesEvidenceWhichIsInTheReportToo(@TempDir Path folder)
      throws IOException {
    Path out = folder.resolve("out");
    Path report = folder.resolve("report.json");
    Path feature = Files.writeString(folder.resolve("shop.feature"), FEATURE);
    try (DemoSite shop = DemoSite.start()) {
      Map<String, String> settings =
          Map.of(
              "usher.adapter", shop.writeAdapter(folder).toString(),
              "usher.store", folder.resolve("store").toString(),
              "usher.output", out.toString());
      settings.forEach(System::setProperty);
      try {
        assertThat(
                Main.run(
                    "--glue",
                    "dev.usher.cucumber",
                    "--plugin",
                    "json:" + report,
                    feature.toString()))
            .isOne();
      } finally {
        settings.keySet().forEach(System::clearProperty);
      }
      assertThat(shop.logins()).isOne();
    }

    assertThat(out.toFile().list()).containsExactly("shop.5");
    assertThat(out.resolve("shop.5"))
        .isDirectoryContaining("glob:**/bob-*.png")
        .isDirectoryContaining("glob:**/bob-*.zip");
    assertThat(report).content().containsOnlyOnce("image/png").contains("usher.trace: " + out);
  }
}
