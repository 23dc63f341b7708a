package dev.usher.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.testing.RealApp;
import dev.usher.testing.UsherCli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each draft is used as it was written, and judged by a page or selector that it does not name. */
@Tag("services")
class InitOnRealAppsTest {
  @TempDir Path folder;
  UsherCli usher;

  @BeforeEach
  void giveTheSecrets() {
    usher = UsherCli.in(folder).env("PASSWORD", RealApp.PASSWORD).env("SEED", RealApp.TOTP_SEED);
  }

  @Test
  void nodeRed() throws IOException {
    init(RealApp.shared(RealApp.Kind.NODE_RED).url() + " --user alice");

    assertThat(openAfresh("local", ".red-ui-palette-node[data-palette-type=inject]"))
        .isEqualTo("inject");
  }

  @Test
  void verdaccio() throws IOException {
    init(RealApp.shared(RealApp.Kind.VERDACCIO).url() + " --user alice");

    openAfresh("local", "[data-testid=logInDialogIcon]");
    assertThat(usher.run("token", "local", "--print").ok().out()).startsWith("eyJ");
  }

  @Test
  void giteaWithTotp() throws IOException {
    RealApp gitea = RealApp.shared(RealApp.Kind.GITEA);
    String user = gitea.unusedTotpUser();
    init(gitea.url() + " --user " + user + " --totp env:SEED");

    assertThat(usher.run("open", "local", "/user/settings", "--text", "h4").ok().fields())
        .containsEntry("URL", gitea.url() + "/user/settings");

    Path adapter = folder.resolve("usher.yaml");
    Files.writeString(
        adapter,
        Files.readString(adapter)
            .replace("users:\n", "users:\n  bob: { password: \"env:PASSWORD\" }\n"));
    usher.run("check", "--user", "bob", "--no-browser").ok();
    assertThat(
            usher.env("PASSWORD", "stale").run("token", "local", "--user", "bob", "--fresh").err())
        .startsWith("bad_credentials: ");
  }

  @Test
  void keycloaksTwoConsolesShareARealm() throws IOException {
    String url = RealApp.shared(RealApp.Kind.KEYCLOAK).url();
    init(
        "account=%s/realms/acme/account admin=%1$s/admin/acme/console --user alice".formatted(url));

    assertThat(usher.run("open", "admin", "--text", "#nav-item-users").ok().fields())
        .containsEntry("REALM", "account")
        .containsEntry("CACHED", "true");
  }

  private void init(String arguments) throws IOException {
    usher.run(("init " + arguments + " --password env:PASSWORD").split(" ")).ok();
    assertThat(Files.readString(folder.resolve("usher.yaml")))
        .doesNotContain(RealApp.PASSWORD, RealApp.TOTP_SEED)
        .doesNotContainPattern("[\\w+=]{32}");
  }

  private String openAfresh(String env, String selector) {
    UsherCli.Result result =
        usher
            .env("USHER_HOME", folder.resolve("another-home").toString())
            .run("open", env, "--text", selector)
            .ok();
    assertThat(result.fields()).containsEntry("CACHED", "false");
    return result.fields().get("TEXT");
  }
}
