package dev.usher.store;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Home;
import dev.usher.internal.Library;
import dev.usher.secret.Secret;
import dev.usher.store.internal.Backend;
import dev.usher.store.internal.Database;
import dev.usher.store.internal.Keyring;
import dev.usher.store.internal.PostgresBackend;
import dev.usher.store.internal.SqliteBackend;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Locale;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * The database that holds logins, leases, handoffs and pairings: SQLite in a private folder by
 * default, or PostgreSQL for several machines. Secrets in it are encrypted with a {@link Keyset}.
 *
 * <p>Thread-safe, and any number of processes may open the same store. Whoever opens one closes it;
 * a manager never closes the store that it was given.
 */
public final class Store implements AutoCloseable {
  /** The tenant of a manager that names none. */
  public static final String DEFAULT_TENANT = "default";

  private static final String SQLITE = "jdbc:sqlite:";
  private static @Nullable Store standard;

  static {
    Database.reachThrough(store -> store.database);
  }

  private final Database database;
  private final boolean shared;

  private Store(Database database, boolean shared) {
    this.database = database;
    this.shared = shared;
  }

  /**
   * The store that every builder defaults to: the JDBC URL in {@code USHER_STORE}, else SQLite in
   * {@code USHER_HOME} or the OS's per-user state folder. It is opened on first use and lasts as
   * long as the process, so {@link #close()} does nothing to it.
   */
  public static synchronized Store standard() {
    if (standard == null) {
      Builder builder = builder();
      Home.variable("USHER_STORE").ifPresent(builder::jdbcUrl);
      standard = new Store(builder.openDatabase(), true);
    }
    return standard;
  }

  /** Opens the SQLite store in a folder, creating both if need be. */
  public static Store inFolder(Path folder) {
    return builder().folder(folder).open();
  }

  /** Opens the store that a setting names: a JDBC URL, or else a folder. */
  public static Store at(String place) {
    return place.strip().startsWith("jdbc:")
        ? builder().jdbcUrl(place).open()
        : inFolder(Path.of(place));
  }

  /** Starts to describe a store. */
  public static Builder builder() {
    Library.require(Library.JACKSON, Library.JACKSON_CORE);
    return new Builder();
  }

  /**
   * Checks that the database answers and that the keyset opens it, as a readiness probe would.
   *
   * @throws UsherException {@code store_unavailable} or {@code store_unreadable} if not
   */
  public void checkReady() {
    database.checkReady();
  }

  /**
   * Encrypts everything again with the keyset's newest key, in one transaction, and has every
   * process use that key from then on. A keyset file gains a new key first. A keyset from {@code
   * USHER_KEYSET} or the host must already have one, on every worker: see {@link
   * Keyset#withNewKey()}.
   */
  public void rotateKey() {
    database.rotateKey();
  }

  @Override
  public void close() {
    if (!shared) {
      database.close();
    }
  }

  /** Says where the store is, without any password. */
  @Override
  public String toString() {
    return database.toString();
  }

  /** Describes a store. */
  public static final class Builder {
    private @Nullable Path folder;
    private @Nullable String jdbcUrl;
    private @Nullable DataSource dataSource;
    private @Nullable Keyset keyset;
    private Clock clock = Clock.systemUTC();

    private Builder() {}

    /** Sets the folder for the keyset file and, unless a database is named, for SQLite. */
    public Builder folder(Path folder) {
      this.folder = folder.toAbsolutePath();
      return this;
    }

    /**
     * Names the database: {@code jdbc:sqlite:FILE} or {@code jdbc:postgresql://HOST/NAME}. The
     * latter needs {@code org.postgresql:postgresql} on the class path.
     */
    public Builder jdbcUrl(String url) {
      requireNoDatabaseYet();
      jdbcUrl = url.strip();
      return this;
    }

    /** Uses the host's own pool of PostgreSQL connections, which the store does not close. */
    public Builder dataSource(DataSource dataSource) {
      requireNoDatabaseYet();
      this.dataSource = dataSource;
      return this;
    }

    private void requireNoDatabaseYet() {
      if (jdbcUrl != null || dataSource != null) {
        throw new UsherException(
            ErrorCode.INVALID_CONFIG, "A store has one database. Set jdbcUrl or dataSource, once.");
      }
    }

    /** Sets the keys. The default is {@code USHER_KEYSET}, else a file in the folder. */
    public Builder keyset(Keyset keyset) {
      this.keyset = keyset;
      return this;
    }

    /** Sets SQLite's clock, for tests. PostgreSQL always uses the server's. */
    public Builder clock(Clock clock) {
      this.clock = clock;
      return this;
    }

    /**
     * Opens the store, creating or upgrading its tables. A store that cannot be read is left as it
     * was found.
     *
     * @throws UsherException {@code store_unavailable} if it cannot be reached; {@code
     *     store_unreadable} if it is damaged, from a newer release, or made with other keys
     */
    public Store open() {
      return new Store(openDatabase(), false);
    }

    private Database openDatabase() {
      Path home = folder != null ? folder : Home.state();
      Keyring keys = keyring(home);
      return Database.open(backend(home), keys);
    }

    private Keyring keyring(Path home) {
      if (keyset != null) {
        return Keyring.given(keyset.export(), "the host program's keyset");
      }
      return Home.variable("USHER_KEYSET")
          .map(json -> Keyring.given(Secret.of(json), "the keyset in USHER_KEYSET"))
          .orElseGet(() -> Keyring.inFile(home.resolve("keyset.json")));
    }

    private Backend backend(Path home) {
      if (dataSource != null) {
        return PostgresBackend.on(dataSource);
      }
      if (jdbcUrl == null) {
        return SqliteBackend.open(home.resolve("usher.db"), clock);
      }
      if (jdbcUrl.startsWith("jdbc:postgresql:")) {
        return PostgresBackend.at(jdbcUrl);
      }
      if (jdbcUrl.toLowerCase(Locale.ROOT).startsWith(SQLITE)) {
        return SqliteBackend.open(sqliteFile(jdbcUrl.substring(SQLITE.length())), clock);
      }
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "A store's URL is jdbc:sqlite:FILE or jdbc:postgresql://HOST/NAME.");
    }

    private static Path sqliteFile(String name) {
      if (name.isEmpty()
          || name.startsWith(":")
          || name.startsWith("file:")
          || name.contains("?")) {
        throw new UsherException(
            ErrorCode.INVALID_CONFIG,
            "After jdbc:sqlite: comes the path of a file and nothing else,"
                + " because processes share the store through that file.");
      }
      return Path.of(name).toAbsolutePath();
    }
  }
}
