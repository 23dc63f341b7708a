package dev.usher.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.examples.demo.DemoSite;
import dev.usher.testing.Checkout;
import dev.usher.testing.UsherCli;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Needs the published modules in the local repository, where {@code mvn install} puts them. */
@Tag("services")
class ConsumerProjectTest {
  private static final String EXAMPLE = "src/main/java/dev/usher/examples/Quickstart.java";

  @TempDir Path project;

  @Test
  void aProjectOutsideTheCheckoutRunsTheReadmesExample() throws IOException {
    Files.copy(
        Checkout.path("testing/acceptance/src/test/resources/consumer/pom.xml"),
        project.resolve("pom.xml"));
    Files.createDirectories(project.resolve(EXAMPLE).getParent());
    Files.copy(Checkout.path("examples/" + EXAMPLE), project.resolve(EXAMPLE));

    run(
        "mvn",
        "--batch-mode",
        "--quiet",
        "-Dmaven.repo.local=" + System.getProperty("localRepository"),
        "-Dusher.version=" + System.getProperty("usher.version"),
        "-Dmdep.outputFile=classpath",
        "compile",
        "dependency:build-classpath");
    String classPath = Files.readString(project.resolve("classpath"));
    assertThat(classPath)
        .contains("usher-core")
        .doesNotContain(
            "/target/", "jetty", "modelcontextprotocol", "postgresql", "usher-examples");

    try (DemoSite shop = DemoSite.start()) {
      shop.writeAdapter(project);
      String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();

      run(
          java,
          "-cp",
          "target/classes" + File.pathSeparator + classPath,
          "dev.usher.examples.Quickstart");

      assertThat(shop.logins()).isOne();
    }
  }

  private void run(String... command) {
    ProcessBuilder builder = new ProcessBuilder(command).directory(project.toFile());
    builder.environment().put("USHER_HOME", project.resolve("home").toString());
    builder.environment().remove("MAVEN_PROJECTBASEDIR");
    UsherCli.run(builder).ok();
  }
}
