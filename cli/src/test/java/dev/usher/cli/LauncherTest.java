package dev.usher.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.testing.Checkout;
import dev.usher.testing.UsherCli;
import dev.usher.testing.UsherCli.Result;
import dev.usher.testing.UsherCli.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code ./usher} script's own decisions, with scripts standing in for Maven and Java. */
class LauncherTest {
  @TempDir Path temp;
  Path checkout;
  Path source;

  @BeforeEach
  void layOutACheckout() throws IOException {
    checkout = temp.resolve("my checkout");
    source = write(checkout.resolve("core/src/main/A.java"), "first");
    write(checkout.resolve("pom.xml"), "");
    write(checkout.resolve("usher"), Files.readString(Checkout.path("usher")));
    write(checkout.resolve("scripts/setup/browser"), "#!/bin/sh\necho browser is ready");
    write(
        temp.resolve("jdk/bin/mvn"),
        """
        #!/bin/sh
        echo build >>builds
        echo '[INFO] chatter'
        if grep -q broken core/src/main/A.java; then echo '[ERROR] A.java is broken'; exit 1; fi
        sleep 0.3
        mkdir -p cli/target/lib && cp core/src/main/A.java cli/target/usher.jar
        """);
    write(
        temp.resolve("jdk/bin/java"),
        """
        #!/bin/sh
        while [ $# -gt 0 ] && [ "$1" != -jar ]; do shift; done
        [ $# -gt 0 ] || exit 1
        jar=$2; shift 2
        echo "$(cat "$jar") in $(basename "$PWD"):$(printf ' [%s]' "$@")"
        """);
  }

  @Test
  void buildsOnFirstUseAndAfterAChangeButNotOtherwise() throws IOException {
    Result first = run("token", "a b");
    Result second = run("token", "a b");
    Files.writeString(source, "second");
    Result third = run("token", "a b");

    assertThat(first.out()).isEqualTo("first in jdk: [token] [a b]\n");
    assertThat(first.err()).startsWith("Building usher").hasLineCount(1);
    assertThat(second).isEqualTo(new Result(0, first.out(), ""));
    assertThat(third.out()).startsWith("second");
    assertThat(checkout.resolve("builds")).content().hasLineCount(2);
  }

  @Test
  void racingFirstUsesShareOneBuild() {
    List<Running> racers = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      racers.add(new Running(command(checkout.resolve("usher"), "doctor")));
    }

    for (Running racer : racers) {
      try (racer) {
        assertThat(racer.finish().ok().out()).isEqualTo("first in jdk: [doctor]\n");
      }
    }
    assertThat(checkout.resolve("builds")).content().hasLineCount(1);
  }

  @Test
  void worksThroughAChainOfSymlinks() throws IOException {
    Files.createSymbolicLink(temp.resolve("near"), Path.of("my checkout/usher"));
    Path far = Files.createSymbolicLink(temp.resolve("jdk/bin/usher"), temp.resolve("near"));

    assertThat(UsherCli.run(command(far, "doctor")).ok().out()).startsWith("first in jdk");
  }

  @Test
  void aFailedBuildShowsItsErrorAndNeverRunsOldCode() throws IOException {
    run("doctor").ok();
    Files.writeString(source, "broken");

    Result result = run("doctor");

    assertThat(result.status()).isOne();
    assertThat(result.out()).isEmpty();
    assertThat(result.err())
        .containsSubsequence("A.java is broken", "build_failed: ")
        .doesNotContain("chatter");
  }

  @Test
  void onlyTheDemoSetsUpABrowser() {
    assertThat(run("--tenant", "x", "demo").err()).contains("browser is ready");
    assertThat(run("--tenant", "demo", "token", "demo").err()).isEmpty();
  }

  private Result run(String... arguments) {
    return UsherCli.run(command(checkout.resolve("usher"), arguments));
  }

  private ProcessBuilder command(Path launcher, String... arguments) {
    Path jdk = temp.resolve("jdk");
    ProcessBuilder command = new ProcessBuilder(launcher.toString()).directory(jdk.toFile());
    command.command().addAll(List.of(arguments));
    command.environment().put("JAVA_HOME", jdk.toString());
    command.environment().put("PATH", jdk.resolve("bin") + ":" + System.getenv("PATH"));
    return command;
  }

  private static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }
}
