package dev.usher.desktop;

import static dev.usher.desktop.Bots.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.ErrorCode;
import dev.usher.desktop.internal.host.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnavailableTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"Mac OS X, needs Linux", "Linux, usher screen install"})
  void statusSaysWhyNoDesktopCanRun(String os, String reason) {
    try (Bots bots = new Bots(folder)) {
      Desktop desktop = bots.builder("ada").programs(new Programs(os, "")).build();

      assertThat(desktop.status().state()).isEqualTo(DesktopStatus.State.UNAVAILABLE);
      assertThat(desktop.status().message()).contains(reason);
      assertFails(ErrorCode.DESKTOP_UNAVAILABLE, desktop::start);
      assertFails(ErrorCode.DESKTOP_UNAVAILABLE, desktop::screenshot);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"apt-get", "dnf", "pacman"})
  void theInstallCommandIsThatOfTheSystem(String manager) throws IOException {
    assertThat(Files.createFile(folder.resolve(manager)).toFile().setExecutable(true)).isTrue();

    assertThat(new Programs("Linux", folder.toString()).installCommand().orElseThrow())
        .startsWith(manager)
        .contains("xfwm4", "xdotool");
  }

  @Test
  void aBotsNameCannotLeaveItsFolder() {
    assertFails(ErrorCode.INVALID_CONFIG, () -> Desktop.builder("../ada"));
  }
}
