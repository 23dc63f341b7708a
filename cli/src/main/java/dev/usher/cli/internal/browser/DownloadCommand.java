package dev.usher.cli.internal.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.session.internal.driver.install.BrowserFinder;
import dev.usher.session.internal.driver.install.DriverFiles;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code usher browser install}. Nothing else in Usher downloads a browser. */
@Command(name = "install", description = "Download Playwright's Chromium, for a machine with none.")
final class DownloadCommand implements Subcommand {
  @Option(names = "--with-deps", description = "Also the Linux packages that it needs, by sudo.")
  boolean withDependencies;

  @Override
  public void run(Invocation usher) throws IOException, InterruptedException {
    ProcessBuilder command = DriverFiles.command("install", "chromium");
    if (withDependencies) {
      command.command().add("--with-deps");
    }
    // Playwright would remove the browsers of other projects that it can no longer find.
    command.environment().putIfAbsent("PLAYWRIGHT_SKIP_BROWSER_GC", "1");
    Process download =
        command.redirectInput(ProcessBuilder.Redirect.INHERIT).redirectErrorStream(true).start();
    usher.own(download::destroy);
    // Playwright colours its lines even for a pipe.
    download
        .inputReader(UTF_8)
        .lines()
        .map(line -> line.replaceAll("\\e\\[[0-9;]*m", ""))
        .forEach(usher::progress);
    if (download.waitFor() != 0) {
      throw new UsherException(
          ErrorCode.BROWSER_UNAVAILABLE,
          "Chromium could not be downloaded. Set HTTPS_PROXY if this network needs one, or"
              + " PLAYWRIGHT_DOWNLOAD_HOST for a mirror, or install Chrome.");
    }
    String inUse = BrowserFinder.find(true).map(Path::toString).orElse("Playwright's Chromium");
    usher.print(new Report().with("installed", true).with("browser", inUse));
  }
}
