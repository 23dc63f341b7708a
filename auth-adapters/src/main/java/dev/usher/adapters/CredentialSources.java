package dev.usher.adapters;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.TextFiles;
import dev.usher.secret.Secret;
import dev.usher.token.Account;
import dev.usher.token.CredentialSource;
import java.io.Console;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The built-in places that a password or TOTP seed can come from. Each is read anew when a login
 * needs it, and fails with {@code credential_unavailable} if it has no value or an empty one.
 */
public final class CredentialSources {
  static final int MAX_BYTES = 64 << 10;

  private static final Object TERMINAL = new Object();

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
    return env(variable, OsVariables.PROCESS);
  }

  static CredentialSource env(String variable, OsVariables os) {
    String problem = "the environment variable " + variable + " is not set, or is empty. Set it.";
    return (account, name) ->
        os.get(variable).map(Secret::of).orElseThrow(() -> unavailable(account, name, problem));
  }

  /** A text file of up to 64 KiB, without its byte order mark or the line breaks that end it. */
  public static CredentialSource file(Path file) {
    return (account, name) -> {
      String text;
      try {
        text = TextFiles.read(file, MAX_BYTES, ErrorCode.CREDENTIAL_UNAVAILABLE);
      } catch (UsherException e) {
        throw unavailable(account, name, String.valueOf(e.getMessage()));
      }
      return trimmed(text, account, name, file + " is empty.");
    };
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
  @SuppressWarnings("SystemConsoleNull") // It is null without a terminal on the JDKs before 22.
  public static CredentialSource prompt() {
    return (account, name) -> {
      Console console = System.console();
      if (console == null || !isTerminal(console)) {
        throw unavailable(account, name, "there is no terminal to ask on. Use another source.");
      }
      synchronized (TERMINAL) {
        char[] typed =
            console.readPassword("%s of %s: ", name.equals("totp") ? "TOTP seed" : name, account);
        return trimmed(typed == null ? "" : new String(typed), account, name, "nothing was typed.");
      }
    };
  }

  /** From JDK 22, a console may stand on a pipe, such as the one that an MCP client talks over. */
  private static boolean isTerminal(Console console) {
    try {
      return (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException olderJdk) {
      return true;
    }
  }

  static Secret trimmed(String text, Account account, String name, String problemIfEmpty) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == '\n') {
      end--;
    }
    if (end == 0) {
      throw unavailable(account, name, problemIfEmpty);
    }
    return Secret.of(text.substring(0, end));
  }

  static UsherException unavailable(Account account, String name, String problem) {
    return new UsherException(
        ErrorCode.CREDENTIAL_UNAVAILABLE,
        "Cannot read the " + name + " of " + account + ": " + problem);
  }
}
