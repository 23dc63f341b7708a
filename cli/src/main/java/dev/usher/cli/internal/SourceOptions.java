package dev.usher.cli.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.adapters.CredentialSources;
import dev.usher.token.CredentialSource;
import java.nio.file.Path;

/** Reads the options that say where a secret is. */
public final class SourceOptions {
  private SourceOptions() {}

  /** No error repeats the text, which may well be the secret. */
  public static CredentialSource parse(String option, String text) {
    if (!text.matches("(?s)prompt|(env|file|cmd|op):.+")) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT,
          option
              + " takes a source, not the secret itself, which would show in the list of processes."
              + " Use env:NAME, file:PATH, op://VAULT/ITEM/FIELD, cmd:COMMAND or prompt.");
    }
    return CredentialSources.parse(text);
  }

  /** The source with any relative path made absolute. */
  public static String fromAnyFolder(String source) {
    return source.matches("file:[^~].*")
        ? "file:" + Path.of(source.substring("file:".length())).toAbsolutePath()
        : source;
  }
}
