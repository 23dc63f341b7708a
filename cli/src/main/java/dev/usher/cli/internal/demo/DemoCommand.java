package dev.usher.cli.internal.demo;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.OutputFiles;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.examples.demo.DemoSite;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code usher demo}. */
@Command(name = "demo", description = "See the whole story on a bundled shop.")
public final class DemoCommand implements Subcommand {
  @Option(
      names = "--out",
      paramLabel = "FOLDER",
      description = "Where the screenshots and the trace go. Default: usher-demo.")
  Path out = Path.of("usher-demo");

  @Option(
      names = "--takeover",
      negatable = true,
      description = "End with a takeover, or not. Default: ask, in a terminal.")
  @Nullable Boolean takeover;

  @Option(names = "--serve", description = "Only run the shop, and write its usher.yaml to --out.")
  boolean serve;

  @Override
  public void run(Invocation usher) throws IOException, InterruptedException {
    OutputFiles.prepare("--out", out.resolve("trace.zip"));
    DemoSite site = usher.own(DemoSite.start());
    if (serve) {
      serve(usher, site);
      return;
    }
    Story story = new Story(usher, site);
    usher.print(story.tell(out));
    if (takeover == null ? usher.isInteractive() && accepts(usher) : takeover) {
      story.handOver();
    }
  }

  private void serve(Invocation usher, DemoSite site) throws IOException, InterruptedException {
    Path draft = site.writeAdapter(usher.scratchFolder());
    Path adapter = out.resolve(Invocation.ADAPTER_FILE);
    // The port differs each time, so an earlier run's file is replaced, and no one else's.
    if (Files.exists(adapter) && !portless(adapter).equals(portless(draft))) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT, adapter + " already exists. Give --out another folder.");
    }
    Files.copy(draft, adapter, StandardCopyOption.REPLACE_EXISTING);
    usher.print(new Report().with("url", site.url()).with("adapter", adapter));
    usher.progress("The shop runs until you press Ctrl-C. In " + out + ", try: usher check");
    usher.awaitStop();
  }

  private static String portless(Path adapter) throws IOException {
    return Files.readString(adapter, StandardCharsets.ISO_8859_1).replaceAll(":\\d+", "");
  }

  private static boolean accepts(Invocation usher) {
    return usher
        .ask("\nAlice has an order to pay, which is a job for a person. Take over? [Y/n]")
        .filter(answer -> answer.strip().matches("(?i)|y|yes"))
        .isPresent();
  }
}
