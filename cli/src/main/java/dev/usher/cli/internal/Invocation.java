package dev.usher.cli.internal;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** One run of a command: its common options, its output, and the things it must close. */
public final class Invocation implements AutoCloseable {
  /** The name of an adapter file that is found without being asked for. */
  public static final String ADAPTER_FILE = "usher.yaml";

  private final CommonOptions options;
  private final Terminal terminal;
  private final Deque<AutoCloseable> owned = new ConcurrentLinkedDeque<>();

  public Invocation(CommonOptions options, Terminal terminal) {
    this.options = options;
    this.terminal = terminal;
    Runtime.getRuntime().addShutdownHook(new Thread(this::close, "usher-shutdown"));
  }

  /** Whether {@code --json} was given. */
  public boolean json() {
    return options.json;
  }

  /** Prints a result on stdout. */
  public void print(Report result) {
    terminal.out().println(format(result));
  }

  /** A result as {@link #print} would write it. */
  public String format(Report result) {
    return json() ? result.json() : result.text();
  }

  /** Stdout, for a result that is not a {@link Report}. */
  public PrintWriter out() {
    return terminal.out();
  }

  /** Prints a line of progress on stderr. */
  public void progress(String text) {
    terminal.tell(text);
  }

  /** The value of {@code --tenant}. */
  public String tenant() {
    return Objects.requireNonNullElse(options.tenant, "default");
  }

  /** The value of {@code --store}. It may hold a password: give it to a child as USHER_STORE. */
  public Optional<String> storeUrl() {
    return Optional.ofNullable(options.store);
  }

  /** The value of {@code --adapter}. */
  public Optional<Path> namedAdapterFile() {
    return Optional.ofNullable(options.adapter);
  }

  /** The file that {@code --adapter} names, else the nearest {@code usher.yaml} upward. */
  public Optional<Path> adapterFile() {
    return namedAdapterFile()
        .or(
            () ->
                Stream.iterate(Path.of("").toAbsolutePath(), Objects::nonNull, Path::getParent)
                    .map(folder -> folder.resolve(ADAPTER_FILE))
                    .filter(Files::isRegularFile)
                    .findFirst());
  }

  /** Closes a thing when the command ends, by Ctrl-C or SIGTERM too. The newest closes first. */
  public <T extends AutoCloseable> T own(T resource) {
    owned.push(resource);
    return resource;
  }

  /** Blocks until the process is told to stop. For a command that serves. */
  public void awaitStop() throws InterruptedException {
    new CountDownLatch(1).await();
  }

  @Override
  public synchronized void close() {
    for (AutoCloseable next = owned.poll(); next != null; next = owned.poll()) {
      try {
        next.close();
      } catch (Exception e) {
        String reason = Failures.coded(e).getMessage();
        LoggerFactory.getLogger(Invocation.class).warn("While closing: {}", reason, e);
      }
    }
  }
}
