package dev.usher.cli.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever went wrong into {@code code: message} and an exit status. */
public final class FailureReport {
  private FailureReport() {}

  /** Tells the user, and returns the exit status. */
  public static int report(Throwable failure, Terminal terminal) {
    UsherException coded = coded(failure);
    terminal.tell(coded.code() + ": " + coded.getMessage());
    if (ConsoleLog.debugging()) {
      failure.printStackTrace(terminal.err());
    }
    return status(coded.code());
  }

  static int status(ErrorCode code) {
    return switch (code) {
      case DECLINED -> 2;
      case TIMED_OUT -> 3;
      case UNPAIRED -> 4;
      case BAD_CREDENTIALS, LOCKED, HUMAN_REQUIRED, NOT_LOGGED_IN -> 5;
      case INVALID_CONFIG,
          INVALID_ARGUMENT,
          INVALID_STATE_FILE,
          CREDENTIAL_UNAVAILABLE,
          UNSAFE_DESTINATION ->
          64;
      default -> 1;
    };
  }

  /** The failure as Usher words it. */
  public static UsherException coded(Throwable failure) {
    if (failure instanceof UsherException known) {
      return known;
    }
    if (failure instanceof ParameterException usage) {
      return new UsherException(ErrorCode.INVALID_ARGUMENT, describe(usage));
    }
    if (failure instanceof IOException io) {
      return new UsherException(ErrorCode.IO_ERROR, describe(io));
    }
    if (failure instanceof InterruptedException) {
      return new UsherException(ErrorCode.INTERRUPTED, "The command was interrupted.");
    }
    Throwable cause = failure.getCause();
    if (cause != null && isWrapper(failure)) {
      return coded(cause);
    }
    // Nothing vouches for another library's message, so it is shown only on request.
    return new UsherException(
        ErrorCode.INTERNAL_ERROR,
        "Usher failed with an unexpected %s. Set USHER_DEBUG=1 to see where."
            .formatted(failure.getClass().getSimpleName()));
  }

  private static boolean isWrapper(Throwable failure) {
    return failure instanceof UncheckedIOException
        || failure instanceof CompletionException
        || failure instanceof ExecutionException;
  }

  private static String describe(ParameterException usage) {
    StringBuilder text = new StringBuilder(String.valueOf(usage.getMessage()));
    if (text.charAt(text.length() - 1) != '.') {
      text.append('.');
    }
    if (usage instanceof UnmatchedArgumentException unmatched) {
      List<String> nearest = unmatched.getSuggestions();
      if (!nearest.isEmpty()) {
        text.append(" Did you mean ").append(nearest.get(0)).append('?');
      }
    }
    String command = usage.getCommandLine().getCommandSpec().qualifiedName();
    return text.append(" See `").append(command).append(" --help`.").toString();
  }

  private static String describe(IOException io) {
    String subject = Objects.requireNonNullElse(io.getMessage(), io.getClass().getSimpleName());
    if (io instanceof NoSuchFileException) {
      return subject + " does not exist.";
    }
    if (io instanceof AccessDeniedException) {
      return "Permission was denied on " + subject + ".";
    }
    return io instanceof FileAlreadyExistsException ? subject + " already exists." : subject;
  }
}
