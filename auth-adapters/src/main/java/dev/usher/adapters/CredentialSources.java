package dev.usher.adapters;

import dev.usher.UsherException;
import dev.usher.adapters.internal.source.CommandSource;
import dev.usher.adapters.internal.source.LocalSources;
import dev.usher.adapters.internal.source.SourceSyntax;
import dev.usher.adapters.internal.template.OsVariables;
import dev.usher.token.CredentialSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The built-in places that a password or TOTP seed can come from. Each is read anew when a login
 * needs it, and fails with {@code credential_unavailable} if it has no value or an empty one.
 */
public final class CredentialSources {
  private CredentialSources() {}

  /**
   * The source that an adapter file would name this way, such as {@code env:SHOP_PASSWORD}.
   * Relative paths start at the working folder.
   *
   * @throws UsherException {@code invalid_config} if the text names no source
   */
  public static CredentialSource parse(String text) {
    return new SourceSyntax(Path.of("").toAbsolutePath(), OsVariables.PROCESS, Map.of())
        .parse(text);
  }

  /** An environment variable. */
  public static CredentialSource env(String variable) {
    return LocalSources.env(variable, OsVariables.PROCESS);
  }

  /** A text file of up to 64 KiB, without its byte order mark or the line breaks that end it. */
  public static CredentialSource file(Path file) {
    return LocalSources.file(file);
  }

  /**
   * What a program prints, without the line breaks that end it. It runs with no shell and no input,
   * for at most two minutes, and is given {@code USHER_ENV} and {@code USHER_USER}.
   */
  public static CredentialSource command(List<String> programAndArguments) {
    return CommandSource.program(programAndArguments);
  }

  /** A field in 1Password, such as {@code op://Dev/shop/password}, read with {@code op read}. */
  public static CredentialSource onePassword(String reference) {
    return CommandSource.onePassword(reference, OsVariables.PROCESS);
  }

  /** Asks on the terminal, without echo, one question at a time. */
  public static CredentialSource prompt() {
    return LocalSources.prompt();
  }
}
