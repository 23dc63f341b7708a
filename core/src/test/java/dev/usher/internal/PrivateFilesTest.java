package dev.usher.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrivateFilesTest {
  @Test
  void theAccessListForWindowsNamesOnlyThisUser(@TempDir Path own) throws Exception {
    assertThat(PrivateFiles.ownerOnly(own.getFileSystem()).value())
        .extracting(entry -> entry.type() + " " + entry.principal())
        .containsExactly("ALLOW " + Files.getOwner(own));
  }

  @Test
  void pipeIsRefusedAndLeftInPlace(@TempDir Path folder) throws Exception {
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();

    assertThatIOException()
        .isThrownBy(() -> PrivateFiles.write(pipe, new byte[1]))
        .withMessageContaining("not a plain file");

    assertThat(Files.isRegularFile(pipe)).isFalse();
    assertThat(folder.toFile().list()).containsExactly("pipe");
  }
}
