package dev.usher.cli;

import dev.usher.cli.internal.Terminal;
import dev.usher.testing.UsherCli.Result;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringWriter;

/** Runs a command line in this JVM, for tests that need no working folder or environment. */
public final class InProcess {
  private InProcess() {}

  public static Result usher(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(
            new BufferedReader(Reader.nullReader()), new PrintWriter(out), new PrintWriter(err));
    int status = RootCommand.execute(terminal, arguments);
    return new Result(status, out.toString(), err.toString());
  }
}
