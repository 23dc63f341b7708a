package dev.usher.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LibraryTest {
  @TempDir Path folder;

  private URLClassLoader gsonIn(String name) throws IOException {
    Path jar = folder.resolve(name);
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry("com/google/gson/Gson.class"));
    }
    return new URLClassLoader(new URL[] {jar.toUri().toURL()}, null);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.8.9", "2.10", "1.7.2"})
  void aLibraryBelowItsFloorIsNamedWithItsVersion(String version) throws IOException {
    try (URLClassLoader classes = gsonIn("gson-" + version + ".jar")) {
      assertThatThrownBy(() -> Library.GSON.requireIn(classes))
          .hasMessage(
              "Usher needs gson 2.10.1 or newer, but the class path has %s. Raise it in your build.",
              version);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"gson-2.10.1.jar", "gson-2.11.0-SNAPSHOT.jar", "gson-10.jar", "shop-1.0.jar"})
  void anyOtherIsAccepted(String jar) throws IOException {
    try (URLClassLoader classes = gsonIn(jar)) {
      assertThatCode(() -> Library.GSON.requireIn(classes)).doesNotThrowAnyException();
    }
  }

  @Test
  void oneThatWasExcludedIsNamed() throws IOException {
    try (URLClassLoader classes = gsonIn("gson-2.14.0.jar")) {
      assertThatThrownBy(() -> Library.OKHTTP.requireIn(classes))
          .hasMessage("Usher needs okhttp 4.12 or newer. Add it to your build.");
    }
  }

  @Test
  void aMissingMethodStaysTheCause() {
    NoSuchMethodError error = new NoSuchMethodError("Parser.parse()");
    assertThat(Library.explain(error)).hasCause(error).hasMessageContaining("Parser.parse()");
  }
}
