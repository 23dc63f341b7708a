package dev.usher.store.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.sqlite.NativeLibraryNotFoundException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** One SQLite file, on one connection that threads take in turn. */
public final class SqliteBackend extends Backend {
  private static final Duration BUSY_WAIT = Duration.ofSeconds(30);

  private final Path file;
  private final Clock clock;
  private final Locks locks;
  private final Connection connection;

  private SqliteBackend(Path file, Clock clock) {
    this.file = file;
    this.clock = clock;
    locks = new FileLocks(file.resolveSibling("locks"));
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout((int) BUSY_WAIT.toMillis());
    config.setJournalMode(SQLiteConfig.JournalMode.WAL);
    // A rotated refresh token exists nowhere else, so a commit must outlive a power cut.
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    config.enforceForeignKeys(true);
    // Switching a new file to WAL ignores the busy timeout, so first starts take turns.
    try (StoreLock unused = locks.acquire("open " + file.getFileName(), BUSY_WAIT)) {
      connection = config.createConnection("jdbc:sqlite:" + PrivateFiles.touch(file));
    } catch (SQLException e) {
      throw explain(file, e);
    } catch (IOException e) {
      throw unavailable(file, e);
    }
  }

  public static Backend open(Path file, Clock clock) {
    return new SqliteBackend(file, clock);
  }

  @Override
  synchronized <T> T transact(boolean writes, Work<T> work) throws SQLException {
    Database.SQL.get(writes ? "sqlite-begin-write" : "sqlite-begin-read").update(connection);
    try {
      T result = work.run(connection);
      Database.SQL.get("sqlite-commit").update(connection);
      return result;
    } catch (SQLException | RuntimeException | Error failure) {
      try {
        Database.SQL.get("sqlite-rollback").update(connection);
      } catch (SQLException alreadyRolledBack) {
        failure.addSuppressed(alreadyRolledBack);
      }
      throw failure;
    }
  }

  @Override
  Instant now(Connection unused) {
    return Instant.ofEpochMilli(clock.millis());
  }

  @Override
  Locks locks() {
    return locks;
  }

  @Override
  UsherException explain(SQLException failure) {
    return explain(file, failure);
  }

  private static UsherException explain(Path file, SQLException failure) {
    if (failure.getCause() instanceof NativeLibraryNotFoundException) {
      return new UsherException(
          ErrorCode.STORE_UNAVAILABLE,
          "Cannot load SQLite's native library, which is unpacked into the temporary folder."
              + " Set the Java property org.sqlite.tmpdir to a folder that can be written"
              + " and is not mounted noexec.",
          failure);
    }
    int code = failure.getErrorCode();
    if (code != SQLiteErrorCode.SQLITE_CORRUPT.code && code != SQLiteErrorCode.SQLITE_NOTADB.code) {
      return unavailable(file, failure);
    }
    return new UsherException(
        ErrorCode.STORE_UNREADABLE,
        "The store "
            + file
            + " is damaged, or is not a SQLite database. Nothing was changed."
            + " Restore it from a backup, or move it aside to start with an empty one.",
        failure);
  }

  private static UsherException unavailable(Path file, Exception failure) {
    return new UsherException(
        ErrorCode.STORE_UNAVAILABLE,
        "Cannot use the store %s (%s). Check its owner, its mode and the free space."
            .formatted(file, failure.getMessage()),
        failure);
  }

  @Override
  synchronized void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw explain(e);
    }
  }

  @Override
  public String toString() {
    return file.toString();
  }
}
