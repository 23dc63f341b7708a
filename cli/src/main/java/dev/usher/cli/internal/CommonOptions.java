package dev.usher.cli.internal;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options that every command takes, before or after its name. */
public final class CommonOptions {
  @Option(
      names = "--adapter",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description = "The adapter file. Default: the nearest usher.yaml upward.")
  @Nullable Path adapter;

  @Option(
      names = "--store",
      paramLabel = "JDBC_URL",
      scope = ScopeType.INHERIT,
      description = "The database. Default: USHER_STORE, else SQLite in Usher's home folder.")
  @Nullable String store;

  @Option(
      names = "--tenant",
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      description = "Whose rows of the store to use. Default: default.")
  @Nullable String tenant;

  @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print the result as JSON.")
  boolean json;
}
