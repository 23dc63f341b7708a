package dev.usher.adapters.internal.source;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.adapters.internal.template.OsVariables;
import dev.usher.internal.TextFiles;
import dev.usher.secret.Secret;
import dev.usher.token.Account;
import dev.usher.token.CredentialSource;
import java.io.Console;
import java.nio.file.Path;

/** The credential sources that run no program: a variable, a file and the terminal. */
public final class LocalSources {
  static final int MAX_BYTES = 64 << 10;

  private static final Object TERMINAL = new Object();

  private LocalSources() {}

  public static CredentialSource env(String variable, OsVariables os) {
    String problem = "the environment variable " + variable + " is not set, or is empty. Set it.";
    return (account, name) ->
        os.get(variable).map(Secret::of).orElseThrow(() -> unavailable(account, name, problem));
  }

  public static CredentialSource file(Path file) {
    return (account, name) -> {
      String text;
      try {
        byte[] bytes = TextFiles.bytesOf(file, MAX_BYTES, ErrorCode.CREDENTIAL_UNAVAILABLE);
        text = TextFiles.decodeCredential(bytes, file.toString());
      } catch (UsherException e) {
        throw unavailable(account, name, String.valueOf(e.getMessage()));
      }
      return trimmed(text, account, name, file + " is empty.");
    };
  }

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
