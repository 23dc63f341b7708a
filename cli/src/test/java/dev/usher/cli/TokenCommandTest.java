package dev.usher.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.testing.UsherCli.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TokenCommandTest extends CliShopFixture {
  @Test
  void logsInWithTotpOnceAndThenAnswersFromTheStore() throws IOException {
    Result first = usher.run("token", "staging").ok();
    Path below = Files.createDirectories(folder.resolve("src/deep"));
    Result second = usher.from(below).run("token", "staging", "--print").ok();

    Map<String, String> lines = first.fields();
    assertThat(lines)
        .containsExactly(
            entry("ENV", "staging"),
            entry("REALM", "staging"),
            entry("APPORIGIN", shop.url()),
            entry("EXPIRES", lines.get("EXPIRES")),
            entry("CACHED", "false"));
    assertThat(Instant.parse(lines.get("EXPIRES"))).isAfter(Instant.now());
    assertThat(first.err()).isEmpty();
    assertThat(second.out()).matches(JWT + "\n");
    assertThat(second.err()).isEqualTo(first.out().replace("CACHED=false", "CACHED=true"));
    assertThat(shop.logins()).isOne();
  }

  @Test
  void freshAndLogoutEachCauseANewLogin() {
    usher.run("token", "staging", "--user", "bob").ok();

    assertThat(usher.run("token", "staging", "--user", "bob", "--fresh").fields())
        .containsEntry("CACHED", "false");
    assertThat(usher.run("logout", "staging", "--user", "bob").fields())
        .containsEntry("FORGOTTEN", "true");
    assertThat(usher.run("token", "staging", "--user", "bob").fields())
        .containsEntry("CACHED", "false");
    assertThat(shop.logins()).isEqualTo(3);
  }

  @Test
  void loginsAreListedAndForgottenBySiteWithNoAdapter() throws IOException {
    String token = usher.run("token", "staging", "--user", "bob", "--print").ok().out().strip();
    usher.run("token", "staging", "--user", "alice").ok();
    Files.delete(adapter);

    JsonNode logins = json("logins --json").get("logins");
    assertThat(logins.findValuesAsText("user")).containsExactlyInAnyOrder("alice", "bob");
    assertThat(logins.findValuesAsText("kind")).containsOnly("cached");
    assertThat(usher.run("logins").out()).contains("USER=bob").doesNotContain(token);
    assertThat(json("logins --json --tenant other").get("logins")).isEmpty();

    String site = logins.get(0).get("site").asText();
    assertThat(usher.run("logout", "https://example.com").fields())
        .containsEntry("FORGOTTEN", "false");
    assertThat(usher.run("logout", site + "/orders", "--user", "bob").fields())
        .containsEntry("LOGINS", "1");
    assertThat(json("logins --json").findValuesAsText("user")).containsExactly("alice");
    assertThat(usher.run("logout", site).fields()).containsEntry("FORGOTTEN", "true");
    assertThat(usher.run("logins").out()).isEmpty();
  }

  @Test
  void commonOptionsWorkBeforeOrAfterTheCommand() throws IOException {
    Path moved = Files.move(adapter, folder.resolve("other.yaml"));
    String common = "--json --adapter " + moved + " --store jdbc:sqlite:own.db --tenant ";

    JsonNode before = json(common + "acme token staging --user bob");
    JsonNode after = json("token staging --user bob " + common + "acme");
    JsonNode otherTenant = json("token staging --user bob " + common + "globex");

    assertThat(before.get("appOrigin").textValue()).isEqualTo(shop.url());
    assertThat(before.get("cached").booleanValue()).isFalse();
    assertThat(after.get("cached").booleanValue()).isTrue();
    assertThat(otherTenant.get("cached").booleanValue()).isFalse();
    assertThat(folder.resolve("own.db")).isNotEmptyFile();
    assertThat(usher.home().resolve("usher.db")).doesNotExist();
  }

  @Test
  void loadsNoBrowserOrServerCode() {
    Path classes = folder.resolve("classes.log");

    usher.env("JAVA_TOOL_OPTIONS", "-Xlog:class+load:file=" + classes).run("token", "staging").ok();

    assertThat(classes)
        .content()
        .contains("dev.usher.token.TokenManager")
        .doesNotContain("com.microsoft.playwright.", "org.eclipse.jetty.");
  }

  private JsonNode json(String commandLine) throws IOException {
    return new ObjectMapper().readTree(usher.run(commandLine.split(" ")).ok().out());
  }
}
