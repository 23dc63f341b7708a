package dev.usher.cli.internal.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.session.internal.driver.install.DriverFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code usher show-trace}. The viewer is a web page, so it needs no browser of Playwright's. */
@Command(name = "show-trace", description = "View a trace in Playwright's viewer.")
public final class ShowTraceCommand implements Subcommand {
  private static final String LISTENING = "Listening on ";

  @Parameters(paramLabel = "FILE", description = "A trace, as `open --trace` saves it.")
  Path file = Path.of("");

  @Option(names = "--port", paramLabel = "N", description = "On loopback. Default: a free one.")
  int port;

  @Override
  public void run(Invocation usher) throws IOException, InterruptedException {
    requireTrace();
    // The viewer serves the trace's whole folder, where an exported login may be lying too.
    Path copy = Files.copy(file, usher.scratchFolder().resolve("trace.zip"));
    Process viewer =
        DriverFiles.command(
                "show-trace", "--host=127.0.0.1", "--port=" + port, "--stdin", copy.toString())
            .redirectErrorStream(true)
            .start();
    usher.own(viewer::destroy);
    // With --stdin it shows the file that is named there, and ends when this process does.
    viewer.getOutputStream().write((copy + "\n").getBytes(UTF_8));
    viewer.getOutputStream().flush();

    String url =
        viewer
            .inputReader(UTF_8)
            .lines()
            .filter(line -> line.startsWith(LISTENING))
            .findFirst()
            .orElseThrow(this::didNotStart)
            .substring(LISTENING.length());
    usher.print(new Report().with("url", url));
    usher.progress("The viewer runs until you press Ctrl-C.");
    viewer.waitFor();
  }

  private void requireTrace() throws IOException {
    if (!Files.isRegularFile(file)) {
      throw notATrace("There is no file " + file);
    }
    try (ZipFile zip = new ZipFile(file.toFile())) {
      if (zip.stream().noneMatch(entry -> entry.getName().endsWith(".trace"))) {
        throw notATrace(file + " holds no trace");
      }
    } catch (ZipException e) {
      throw notATrace(file + " is not a zip file");
    }
  }

  private static UsherException notATrace(String problem) {
    return new UsherException(
        ErrorCode.INVALID_ARGUMENT, problem + ". Record a trace with `usher open --trace FILE`.");
  }

  private UsherException didNotStart() {
    return new UsherException(
        ErrorCode.IO_ERROR,
        "The viewer could not listen on port " + port + ". Try another --port.");
  }
}
