package dev.usher.tools.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DownloadFolderTest {
  @ParameterizedTest
  @CsvSource({
    "Rechnung März.pdf, Rechnung März.pdf",
    "../../.ssh/config, ssh_config",
    "C:\\Windows\\a.dll, C__Windows_a.dll",
    "--force, force",
    "NUL.txt, file-NUL.txt",
    "..., download",
    "photo\u202egnp.exe, photo_gnp.exe"
  })
  void nameThatASiteChoseIsMadeHarmless(String suggested, String saved) {
    assertThat(DownloadFolder.safeName(suggested)).isEqualTo(saved);
  }

  @Test
  void longNameFitsAFileSystemAndKeepsItsExtension() {
    String saved = DownloadFolder.safeName("🌍".repeat(300) + ".tar.gz");

    assertThat(saved).matches("(?:🌍)+\\.tar\\.gz");
    assertThat(saved.getBytes(UTF_8).length).isLessThan(200);
  }
}
