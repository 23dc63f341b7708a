package dev.usher.bench.crowd;

import dev.usher.bench.measure.Processes;
import dev.usher.bench.measure.Work;
import dev.usher.bench.subject.Plain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * agent-browser's named sessions, each opened by one batch. Sessions that share a browser there
 * also share cookies and storage, so each has its own.
 */
final class AgentBrowserCrowd implements Crowd {
  private final Path sockets = Files.createTempDirectory("ab");
  private final AtomicInteger names = new AtomicInteger();
  private final String program;
  private final String url;
  private final Path state;

  AgentBrowserCrowd(String program, String url, Path state) throws IOException {
    this.program = program;
    this.url = url;
    this.state = state;
  }

  @Override
  public void open(int sessions) throws Exception {
    Work.atOnce(
        sessions,
        () ->
            run(
                "--state",
                state.toString(),
                "--session",
                "s" + names.incrementAndGet(),
                "batch",
                "--bail",
                "open " + url,
                "wait #user"));
  }

  private void run(String... arguments) throws IOException, InterruptedException {
    ProcessBuilder command =
        new ProcessBuilder(Stream.concat(Stream.of(program), Stream.of(arguments)).toList());
    command.environment().put("AGENT_BROWSER_SOCKET_DIR", sockets.toString());
    command.environment().put("AGENT_BROWSER_EXECUTABLE_PATH", Plain.executable().toString());
    // The daemons detach, so this is what ends them if the run is interrupted.
    command.environment().put("AGENT_BROWSER_IDLE_TIMEOUT_MS", "60000");
    Processes.run(command);
  }

  /** The daemons detach, so they are found by the pid files in this crowd's own folder. */
  @Override
  public List<ProcessHandle> processes() throws IOException {
    List<ProcessHandle> all = new ArrayList<>();
    for (int name = 1; name <= names.get(); name++) {
      long pid = Long.parseLong(Files.readString(sockets.resolve("s" + name + ".pid")).strip());
      all.addAll(Processes.tree(ProcessHandle.of(pid).orElseThrow()));
    }
    return all;
  }

  @Override
  public void end() throws Exception {
    AtomicInteger closed = new AtomicInteger();
    Work.atOnce(names.get(), () -> run("--session", "s" + closed.incrementAndGet(), "close"));
  }
}
