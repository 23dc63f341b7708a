package dev.usher.junit;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.adapters.Adapters;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.token.Account;
import dev.usher.token.Env;
import dev.usher.token.EnvSpec;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.ReflectionSupport;

/** One adapter's logins and browser, for a whole run. Forks share logins through the store. */
final class TestBrowsers implements Stored {
  private final ExtensionContext run;
  private final FrontendAdapter adapter;
  private final SessionOptions options;
  private final TokenManager tokens;
  private final SessionManager sessions;

  TestBrowsers(Optional<UseAdapter> source, ExtensionContext run) {
    this.run = run;
    adapter =
        source
            .<FrontendAdapter>map(use -> ReflectionSupport.newInstance(use.value()).get())
            .orElseGet(() -> Adapters.load(adapterFile()));
    options =
        flag("usher.trace", true)
            ? SessionOptions.builder().trace().build()
            : SessionOptions.defaults();
    boolean headed = flag("usher.headed", false);
    tokens = TokenManager.builder().adapter(adapter).build();
    // A test that stands at a breakpoint must keep its page.
    sessions =
        SessionManager.builder().tokens(tokens).headed(headed).idleTimeout(Duration.ZERO).build();
  }

  Session open(LoggedIn login) {
    Env env = adapter.env(login.env().isEmpty() ? defaultEnv() : login.env());
    Account account = login.user().isEmpty() ? env.defaultUser() : env.user(login.user());
    return sessions.open(account, login.path(), options);
  }

  private String defaultEnv() {
    List<String> names = adapter.envs().stream().map(EnvSpec::name).toList();
    return setting("usher.env")
        .or(() -> names.size() == 1 ? Optional.of(names.get(0)) : Optional.empty())
        .orElseThrow(
            () ->
                invalid(
                    "Choose one of the envs "
                        + names
                        + " with @LoggedIn(env = ...) or -Dusher.env."));
  }

  private Path adapterFile() {
    return setting("usher.adapter")
        .map(Path::of)
        .or(() -> Adapters.nearest(Path.of("")))
        .orElseThrow(
            () ->
                invalid(
                    "There is no usher.yaml in or above the working folder. Add one, set"
                        + " -Dusher.adapter=FILE, or put @UseAdapter on the test class."));
  }

  private boolean flag(String name, boolean fallback) {
    String value = setting(name).orElse(String.valueOf(fallback));
    if (!value.matches("(?i)true|false")) {
      throw invalid(name + " must be true or false.");
    }
    return Boolean.parseBoolean(value);
  }

  private Optional<String> setting(String name) {
    return run.getConfigurationParameter(name).map(String::strip).filter(value -> !value.isEmpty());
  }

  private static UsherException invalid(String message) {
    return new UsherException(ErrorCode.INVALID_CONFIG, message);
  }

  @Override
  public void close() {
    try (tokens) {
      sessions.close();
    }
  }
}
