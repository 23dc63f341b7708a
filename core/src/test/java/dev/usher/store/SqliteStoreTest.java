package dev.usher.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.usher.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqliteStoreTest extends StoreContract {
  @Override
  TestStores emptyDatabase() {
    return TestStores.sqlite(folder);
  }

  @Test
  void everyFileAndFolderIsPrivate() throws IOException {
    Path home = folder.resolve("new/home");
    put(openWithNotes(Store.builder().folder(home)), 1, "note");

    assertThat(home.resolve("usher.db-wal")).exists();
    try (Stream<Path> all = Files.walk(home)) {
      for (Path path : all.toList()) {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
            .as(path.toString())
            .isEqualTo(Files.isDirectory(path) ? "rwx------" : "rw-------");
      }
    }
  }

  @Test
  void aDamagedFileIsNamedAndLeftAlone() throws IOException {
    String junk = "not a database ".repeat(500);
    Path file = Files.writeString(folder.resolve("usher.db"), junk);

    assertFails(ErrorCode.STORE_UNREADABLE, stores::open).hasMessageContaining(file.toString());
    assertThat(file).hasContent(junk);
  }

  @ParameterizedTest
  @ValueSource(strings = {"jdbc:sqlite::memory:", "jdbc:mysql://db/x?password=hunter2", "usher.db"})
  void anUnusableUrlIsRefusedWithoutEchoingIt(String url) {
    assertFails(ErrorCode.INVALID_CONFIG, () -> Store.builder().folder(folder).jdbcUrl(url).open())
        .hasMessageNotContaining("hunter2");
  }
}
