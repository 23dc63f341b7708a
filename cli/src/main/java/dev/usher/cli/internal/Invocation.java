package dev.usher.cli.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.adapters.Adapters;
import dev.usher.internal.Home;
import dev.usher.internal.ScratchFolder;
import dev.usher.session.SessionManager;
import dev.usher.store.Store;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One run of a command: its common options, its output, and the things it must close. */
public final class Invocation implements AutoCloseable {
  /** The name of an adapter file that is found without being asked for. */
  public static final String ADAPTER_FILE = "usher.yaml";

  private final CommonOptions options;
  private final Terminal terminal;
  private final Deque<AutoCloseable> owned = new ConcurrentLinkedDeque<>();
  private @Nullable Store store;
  private @Nullable FrontendAdapter adapter;
  private @Nullable TokenManager tokens;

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

  /** Prints results with an empty line between them, or in JSON as one named list. */
  public void printList(String name, List<Report> results, String ifEmpty) {
    if (json()) {
      print(new Report().with(name, results));
    } else if (results.isEmpty()) {
      progress(ifEmpty);
    } else {
      out().println(String.join("\n\n", results.stream().map(Report::text).toList()));
    }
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
    return Objects.requireNonNullElse(options.tenant, Store.DEFAULT_TENANT);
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
    return namedAdapterFile().or(() -> Adapters.nearest(Path.of("")));
  }

  /** The adapter in {@link #adapterFile()}; {@code invalid_config} if there is none. */
  public FrontendAdapter adapter() {
    if (adapter == null) {
      adapter = Adapters.load(adapterFile().orElseThrow(Invocation::noAdapter));
    }
    return adapter;
  }

  /** The store that {@code --store} or the environment names. */
  public Store store() {
    if (store == null) {
      // Unlike the standard store it gets closed, which folds SQLite's log into the one file.
      Store.Builder builder = Store.builder();
      storeUrl().or(() -> Home.variable("USHER_STORE")).ifPresent(builder::jdbcUrl);
      store = own(builder.open());
    }
    return store;
  }

  /** The manager of logins, with the {@link #adapter()} if there is a file. */
  public TokenManager tokens() {
    if (tokens == null) {
      Optional<FrontendAdapter> found = adapterFile().map(unused -> adapter());
      TokenManager.Builder builder = tokenManager();
      found.ifPresent(builder::adapter);
      tokens = own(builder.build());
    }
    return tokens;
  }

  /** Starts a token manager on this run's store and tenant. */
  public TokenManager.Builder tokenManager() {
    return TokenManager.builder().store(store()).tenant(tenant());
  }

  /** Starts a session manager for a few sessions that last as long as the command. */
  public SessionManager.Builder sessions() {
    return SessionManager.builder().tenant(tenant()).idleTimeout(Duration.ZERO).warmPool(0);
  }

  /** Whether a person is there to answer a question. */
  @SuppressWarnings("SystemConsoleNull") // The launcher selects the console of which that is true.
  public boolean isInteractive() {
    return System.console() != null;
  }

  /** Asks on stderr, and returns the next line of stdin unless that has ended. */
  public Optional<String> ask(String question) {
    terminal.err().print(question + " ");
    terminal.err().flush();
    return terminal.readLine();
  }

  private static UsherException noAdapter() {
    return new UsherException(
        ErrorCode.INVALID_CONFIG,
        "There is no usher.yaml in this folder or any above it. Name an adapter with --adapter, or"
            + " draft one with `usher init URL`.");
  }

  /** Closes a thing when the command ends, by Ctrl-C or SIGTERM too. The newest closes first. */
  public <T extends AutoCloseable> T own(T resource) {
    owned.push(resource);
    return resource;
  }

  /** Makes a private folder that is deleted, with all in it, when the command ends. */
  public Path scratchFolder() throws IOException {
    return own(ScratchFolder.create()).path();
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
        String reason = FailureReport.coded(e).getMessage();
        LoggerFactory.getLogger(Invocation.class).warn("While closing: {}", reason, e);
      }
    }
  }
}
