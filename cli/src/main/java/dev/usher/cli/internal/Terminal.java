package dev.usher.cli.internal;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Where a command reads and writes.
 *
 * @param out results, and nothing else
 * @param err progress and errors
 */
public record Terminal(BufferedReader in, PrintWriter out, PrintWriter err) {
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}&&[^\\n\\t]]");

  /** Writes progress or an error. */
  public void tell(String text) {
    err.println(printable(text));
  }

  Optional<String> readLine() {
    try {
      return Optional.ofNullable(in.readLine());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Spells out control characters, with which a page's or a server's text could drive a screen. */
  public static String printable(String text) {
    return CONTROL
        .matcher(text.replace("\r\n", "\n"))
        .replaceAll(match -> "\\\\u%04x".formatted((int) match.group().charAt(0)));
  }
}
