package dev.usher.bench.crowd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.bench.measure.Processes;
import dev.usher.bench.measure.Work;
import dev.usher.bench.subject.App;
import dev.usher.bench.subject.Plain;
import dev.usher.bench.subject.Usher;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A JVM with default flags, which opens as many sessions as each line of its input says. */
final class JvmCrowd implements Crowd {
  enum Kind {
    USHER,
    DRIVER_PER_THREAD
  }

  private final Process process;

  JvmCrowd(Kind kind, App app, String path, Path state) throws IOException {
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir"),
                "-cp",
                System.getProperty("java.class.path"),
                JvmCrowd.class.getName(),
                kind.name(),
                app.adapterFile().toString(),
                app.url(),
                path,
                state.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
  }

  @Override
  public void open(int sessions) throws IOException {
    Writer input = process.outputWriter(UTF_8);
    input.write(sessions + "\n");
    input.flush();
    if (!"done".equals(process.inputReader(UTF_8).readLine())) {
      throw new IOException("The JVM did not open its sessions.");
    }
  }

  /** Closes the sessions and keeps the browser. */
  void closeSessions() throws IOException {
    open(0);
  }

  @Override
  public List<ProcessHandle> processes() {
    return Processes.tree(process.toHandle());
  }

  @Override
  public void end() throws IOException, InterruptedException {
    Processes.end(process);
  }

  public static void main(String[] arguments) throws Exception {
    App app = new App(Path.of(arguments[1]), arguments[2]);
    String path = arguments[3];
    if (Kind.valueOf(arguments[0]) == Kind.USHER) {
      try (Usher usher = new Usher(app, settings -> settings.maxSessions(1000))) {
        serve(() -> usher.open(path));
      }
    } else {
      serve(
          () -> {
            Plain plain = new Plain();
            Plain.showSoonest(plain.newPage(Path.of(arguments[4])), app.url() + path, "#user");
            return plain;
          });
    }
    System.exit(0);
  }

  private static void serve(Callable<AutoCloseable> opener) throws Exception {
    Queue<AutoCloseable> open = new ConcurrentLinkedQueue<>();
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      int sessions = Integer.parseInt(line);
      if (sessions > 0) {
        Work.atOnce(sessions, () -> open.add(opener.call()));
      } else {
        Work.atOnce(open.size(), () -> open.remove().close());
      }
      System.out.println("done");
    }
  }
}
