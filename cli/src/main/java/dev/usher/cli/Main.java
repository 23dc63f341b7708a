package dev.usher.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.cli.internal.ConsoleLog;
import dev.usher.cli.internal.Terminal;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;

/** The entry point of the {@code usher} command. */
public final class Main {
  private Main() {}

  /** Runs one command and ends the process with its exit status. */
  public static void main(String[] arguments) {
    System.exit(run(arguments));
  }

  static int run(String... arguments) {
    ConsoleLog.install();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    Terminal terminal = new Terminal(in, utf8(System.out), utf8(System.err));
    return RootCommand.execute(terminal, arguments);
  }

  private static PrintWriter utf8(PrintStream stream) {
    return new PrintWriter(new OutputStreamWriter(stream, UTF_8), true);
  }
}
