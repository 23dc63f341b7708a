package dev.usher.internal;

import static dev.usher.ErrorCode.INVALID_CONFIG;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFilesTest {
  private static final String TEXT = "# 名前: Zoë 🌍\nrole: admin\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void everyMarkAndLineEndingReadsTheSame(Charset charset) {
    for (String mark : List.of("", "\uFEFF", "\uFEFF\uFEFF")) {
      for (String ending : List.of("\n", "\r\n", "\r")) {
        assertThat(decode((mark + TEXT.replace("\n", ending)).getBytes(charset))).isEqualTo(TEXT);
      }
    }
  }

  @Test
  void legacyEncodingIsRefusedWithItsLine() {
    assertThatThrownBy(() -> decode("a\r\nb\r\nZoë!".getBytes(ISO_8859_1)))
        .hasMessage("notes is not valid UTF-8 at line 3. Save it as UTF-8.");
  }

  @Test
  void utf16CutInHalfIsRefused() {
    byte[] whole = TEXT.getBytes(UTF_16LE);
    assertThatThrownBy(() -> decode(Arrays.copyOf(whole, whole.length - 1)))
        .hasMessageContaining("not valid UTF-16LE");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hunter2\0", "h\0", "h\0u\0n\0t\0", "\0h\0u", "h\0\0\0", "hun\0ter2"})
  void aCredentialsEncodingIsNeverGuessed(String printed) {
    assertThatThrownBy(() -> TextFiles.decodeCredential(printed.getBytes(ISO_8859_1), "It"))
        .hasMessage("It has a zero byte in it. Give it as UTF-8, with none.");
  }

  @Test
  void binaryIsRefused() {
    assertThatThrownBy(() -> decode(new byte[] {'P', 'K', 3, 4, 0, 0, 0, 0}))
        .hasMessage("notes is not a text file in UTF-8 or UTF-16.");
  }

  @Test
  void limitIsExact() throws IOException {
    Path file = Files.writeString(folder.resolve("f"), "x".repeat(1024));
    assertThat(TextFiles.read(file, 1024, INVALID_CONFIG)).hasSize(1024);
    assertThatThrownBy(() -> TextFiles.read(file, 1023, INVALID_CONFIG))
        .hasFieldOrPropertyWithValue("code", INVALID_CONFIG)
        .hasMessageEndingWith("is larger than the limit of 1023 bytes.");
  }

  @Test
  void missingFileAndFolderAreNamed() {
    assertThatThrownBy(() -> TextFiles.read(folder.resolve("gone"), 9, INVALID_CONFIG))
        .hasMessageContaining("gone does not exist");
    assertThatThrownBy(() -> TextFiles.read(folder, 9, INVALID_CONFIG))
        .hasMessageContaining("is a folder");
  }

  private static String decode(byte[] bytes) {
    return TextFiles.decode(bytes, "notes", INVALID_CONFIG);
  }
}
