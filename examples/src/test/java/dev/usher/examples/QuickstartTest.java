package dev.usher.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.examples.demo.DemoSite;
import dev.usher.testing.Checkout;
import dev.usher.testing.ChildJvm;
import dev.usher.testing.UsherCli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuickstartTest {
  @Test
  void theReadmesProgramLogsInThroughTheForm(@TempDir Path folder) {
    try (DemoSite shop = DemoSite.start()) {
      ProcessBuilder program = ChildJvm.of(FirstLogin.class, shop.url());
      program.environment().put("USHER_HOME", folder.toString());
      program.environment().put("SHOP_PASSWORD", "Kettle-Whistle-4");

      UsherCli.run(program).ok();

      assertThat(shop.logins()).isOne();
    }
  }

  @Test
  void theReadmeShowsThatProgram() throws IOException {
    assertThat(between("README.md", "```java\n", "```"))
        .isEqualTo(
            between(
                    "examples/src/main/java/dev/usher/examples/FirstLogin.java",
                    "arguments[0];\n",
                    "  }\n}")
                .replaceAll("(?m)^ {4}", ""));
  }

  @Test
  void itOpensTheDemoShopLoggedIn(@TempDir Path folder) {
    try (DemoSite shop = DemoSite.start()) {
      shop.writeAdapter(folder);
      ProcessBuilder program = ChildJvm.of(Quickstart.class).directory(folder.toFile());
      program.environment().put("USHER_HOME", folder.resolve("home").toString());

      UsherCli.run(program).ok();

      assertThat(shop.logins()).isOne();
    }
  }

  private static String between(String file, String start, String end) throws IOException {
    return Pattern.compile(Pattern.quote(start) + "(.*?)" + Pattern.quote(end), Pattern.DOTALL)
        .matcher(Files.readString(Checkout.path(file)))
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }
}
