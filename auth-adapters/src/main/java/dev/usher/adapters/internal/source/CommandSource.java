package dev.usher.adapters.internal.source;

import static dev.usher.adapters.internal.source.LocalSources.MAX_BYTES;
import static dev.usher.adapters.internal.source.LocalSources.unavailable;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.adapters.internal.template.OsVariables;
import dev.usher.internal.TextFiles;
import dev.usher.internal.Threads;
import dev.usher.secret.Secret;
import dev.usher.token.Account;
import dev.usher.token.CredentialSource;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/**
 * A credential that a program prints. Neither the command nor its output appears in an error, since
 * either may hold the secret.
 *
 * @param label what to call the program in an error
 * @param advice what to do when it fails
 */
public record CommandSource(
    List<String> command, Path folder, OsVariables os, Duration limit, String label, String advice)
    implements CredentialSource {
  /** Long enough for a person to unlock a password manager. */
  private static final Duration LIMIT = Duration.ofMinutes(2);

  private static final Path HERE = Path.of(".");
  private static final String TRY_IT = "Run it in a terminal to see why.";

  public static CommandSource program(List<String> command) {
    if (command.isEmpty()) {
      throw new UsherException(ErrorCode.INVALID_ARGUMENT, "A command needs a program to run.");
    }
    return new CommandSource(
        List.copyOf(command), HERE, OsVariables.PROCESS, LIMIT, "its command", TRY_IT);
  }

  static CommandSource shell(String line, Path folder, OsVariables os) {
    List<String> command =
        File.separatorChar == '\\' ? List.of("cmd", "/c", line) : List.of("/bin/sh", "-c", line);
    return new CommandSource(command, folder, os, LIMIT, "its command", TRY_IT);
  }

  public static CommandSource onePassword(String reference, OsVariables os) {
    if (!reference.matches("op://[^/]+/[^/]+/.+")) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG, "A 1Password reference looks like op://VAULT/ITEM/FIELD.");
    }
    // A process is looked up on this JVM's PATH, whatever PATH the caller gives it.
    String op =
        Arrays.stream(os.get("PATH").orElse("").split(File.pathSeparator, -1))
            .map(folder -> new File(folder, "op"))
            .filter(file -> file.isFile() && file.canExecute())
            .map(File::getAbsolutePath)
            .findFirst()
            .orElse("op");
    return new CommandSource(
        List.of(op, "read", "--no-newline", reference),
        HERE,
        os,
        LIMIT,
        "\"op read " + reference + "\"",
        "Install the 1Password CLI, run \"op signin\", and check the reference.");
  }

  @Override
  public Secret read(Account account, String name) {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().putAll(os.overrides());
    builder.environment().put("USHER_ENV", account.env().name());
    builder.environment().put("USHER_USER", account.user());
    Process process;
    try {
      process = builder.start();
      process.getOutputStream().close();
    } catch (IOException e) {
      throw failure(account, name, "could not be started");
    }
    try {
      byte[] bytes = output(process, account, name);
      String what = "The " + name + " of " + account + ", as " + label + " printed it,";
      String text = TextFiles.decodeCredential(bytes, what);
      return LocalSources.trimmed(text, account, name, label + " printed nothing. " + advice);
    } catch (TimeoutException e) {
      throw failure(account, name, "did not finish in " + limit.toSeconds() + " s");
    } catch (ExecutionException e) {
      throw failure(account, name, "gave output that could not be read");
    } catch (InterruptedException e) {
      throw Threads.interrupted("reading the " + name + " of " + account, e);
    } finally {
      List<ProcessHandle> children = process.descendants().toList();
      process.destroyForcibly();
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private byte[] output(Process process, Account account, String name)
      throws InterruptedException, ExecutionException, TimeoutException {
    long deadline = System.nanoTime() + limit.toNanos();
    FutureTask<byte[]> reading =
        new FutureTask<>(() -> process.getInputStream().readNBytes(MAX_BYTES + 1));
    Threads.named("credential").newThread(reading).start();
    byte[] bytes = reading.get(limit.toNanos(), NANOSECONDS);
    if (bytes.length > MAX_BYTES) {
      throw failure(account, name, "printed more than " + (MAX_BYTES >> 10) + " KiB");
    }
    if (!process.waitFor(deadline - System.nanoTime(), NANOSECONDS)) {
      throw new TimeoutException();
    }
    if (process.exitValue() != 0) {
      throw failure(account, name, "ended with status " + process.exitValue());
    }
    return bytes;
  }

  private UsherException failure(Account account, String name, String problem) {
    return unavailable(account, name, label + " " + problem + ". " + advice);
  }

  @Override
  public String toString() {
    return "CommandSource[" + label + "]";
  }
}
