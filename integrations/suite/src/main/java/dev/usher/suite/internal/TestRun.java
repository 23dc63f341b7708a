package dev.usher.suite.internal;

import static dev.usher.suite.internal.SuiteSettings.invalid;

import dev.usher.adapters.Adapters;
import dev.usher.session.SessionManager;
import dev.usher.store.Store;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What all the tests of a run share. Each part is made on first use. Thread-safe. */
public final class TestRun implements AutoCloseable {
  final SuiteSettings settings;

  /** Its token manager finds the file's envs by name. */
  final Managers ofFile = new Own(true);

  /** Its token manager knows no env by name: two tests' adapters may differ only in a port. */
  final Managers ofCode = new Own(false);

  private final Deque<Runnable> closing = new ArrayDeque<>();
  private @Nullable FrontendAdapter file;
  private @Nullable Store store;

  public TestRun(SuiteSettings settings) {
    this.settings = settings;
  }

  private synchronized FrontendAdapter file() {
    if (file == null) {
      ClassLoader classes = Thread.currentThread().getContextClassLoader();
      file = Adapters.loader().load(location(classes), classes);
    }
    return file;
  }

  private String location(ClassLoader classes) {
    return settings
        .text("usher.adapter")
        .or(() -> Adapters.nearest(Path.of("")).map(Path::toString))
        .or(
            () ->
                Optional.ofNullable(classes.getResource("usher.yaml"))
                    .map(url -> "classpath:usher.yaml"))
        .orElseThrow(
            () ->
                invalid(
                    "There is no usher.yaml in or above the working folder, or on the class path."
                        + " Add one, set -Dusher.adapter=FILE, or give the test an adapter, as"
                        + " @UseAdapter does."));
  }

  private synchronized Store store() {
    if (store == null) {
      store = settings.text("usher.store").map(Store::at).orElseGet(Store::standard);
      closing.push(store::close);
    }
    return store;
  }

  @Override
  public synchronized void close() {
    if (!closing.isEmpty()) {
      try {
        closing.pop().run();
      } finally {
        close();
      }
    }
  }

  private final class Own implements Managers {
    private final boolean knowsFile;
    private @Nullable TokenManager tokens;
    private @Nullable SessionManager sessions;

    Own(boolean knowsFile) {
      this.knowsFile = knowsFile;
    }

    @Override
    public FrontendAdapter adapter() {
      return file();
    }

    @Override
    public TokenManager tokens() {
      synchronized (TestRun.this) {
        if (tokens == null) {
          TokenManager.Builder builder = TokenManager.builder().store(store());
          settings.text("usher.tenant").ifPresent(builder::tenant);
          tokens = (knowsFile ? builder.adapter(file()) : builder).build();
          closing.push(tokens::close);
        }
        return tokens;
      }
    }

    @Override
    public SessionManager sessions() {
      synchronized (TestRun.this) {
        if (sessions == null) {
          Artifact.PLAYWRIGHT.require();
          sessions = OpenedSession.manager(tokens(), settings);
          closing.push(sessions::close);
        }
        return sessions;
      }
    }
  }
}
