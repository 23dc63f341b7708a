package dev.usher.cli.internal.doctor;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.FailureReport;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.cli.internal.Terminal;
import dev.usher.cli.internal.Version;
import dev.usher.internal.Home;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.internal.driver.install.BrowserFinder;
import dev.usher.session.internal.driver.install.DriverFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code usher doctor}. It runs every check, even after one has failed, and logs in nowhere. */
@Command(name = "doctor", description = "Check this machine's store, browser and adapter.")
public final class DoctorCommand implements Subcommand {
  @Override
  public void run(Invocation usher) {
    Map<String, Callable<String>> checks = new LinkedHashMap<>();
    checks.put("usher", DoctorCommand::versions);
    checks.put("store", () -> store(usher));
    checks.put("home", DoctorCommand::home);
    checks.put("browser", () -> browser(usher));
    checks.put("adapter", () -> adapter(usher));

    List<Report> results = new ArrayList<>();
    List<UsherException> problems = new ArrayList<>();
    checks.forEach(
        (name, check) -> {
          Report result = new Report().with("name", name);
          String line;
          try {
            String detail = check.call();
            result.with("ok", true).with("detail", detail);
            line = "ok      %-8s %s".formatted(name, detail);
          } catch (Exception e) {
            UsherException problem = FailureReport.coded(e);
            problems.add(problem);
            result
                .with("ok", false)
                .with("code", problem.code())
                .with("detail", problem.getMessage());
            line = "FAILED  %-8s %s: %s".formatted(name, problem.code(), problem.getMessage());
          }
          results.add(result);
          if (!usher.json()) {
            usher.out().println(Terminal.printable(line));
          }
        });
    if (usher.json()) {
      usher.print(new Report().with("checks", results).with("ok", problems.isEmpty()));
    }
    if (!problems.isEmpty()) {
      throw problems.get(0);
    }
  }

  private static String versions() {
    return "%s, Playwright %s, Java %s, %s %s"
        .formatted(
            Version.number(),
            DriverFiles.version(),
            Runtime.version(),
            System.getProperty("os.name"),
            System.getProperty("os.arch"));
  }

  private static String store(Invocation usher) {
    usher.store().checkReady();
    return usher.store() + ", tenant " + usher.tenant();
  }

  private static String home() throws IOException {
    Path home = Home.state();
    for (Path file : List.of(home.resolve("keyset.json"), home.resolve("usher.db"))) {
      if (Files.exists(file) && !isPrivate(file) && !isPrivate(home)) {
        throw new UsherException(
            ErrorCode.INVALID_CONFIG,
            "Other users of this machine can reach %s. Run: chmod 600 %s".formatted(file, file));
      }
    }
    return home.toString();
  }

  private static boolean isPrivate(Path path) throws IOException {
    return Files.getFileAttributeView(path, PosixFileAttributeView.class) == null
        || PosixFilePermissions.toString(Files.getPosixFilePermissions(path)).endsWith("------");
  }

  private static String browser(Invocation usher) {
    String program = BrowserFinder.find(true).map(Path::toString).orElse("Playwright's Chromium");
    try (SessionManager sessions = usher.sessions().build();
        Session blank = sessions.open()) {
      return program + ", version " + Objects.requireNonNull(blank.context().browser()).version();
    }
  }

  private static String adapter(Invocation usher) {
    return usher
        .adapterFile()
        .map(
            file ->
                "%s: %s, with the envs %s"
                    .formatted(file, usher.adapter().name(), usher.adapter().envs()))
        .orElse("none here; `usher init URL` drafts one");
  }
}
