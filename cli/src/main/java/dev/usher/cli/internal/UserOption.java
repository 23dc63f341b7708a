package dev.usher.cli.internal;

import dev.usher.token.Account;
import dev.usher.token.Env;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --user}, for the commands that name an env. */
public final class UserOption {
  @Option(
      names = "--user",
      paramLabel = "NAME",
      description =
          "A user of the adapter (default: the first), or with a URL the name to log in with.")
  @Nullable String name;

  public Account in(Env env) {
    return name == null ? env.defaultUser() : env.user(name);
  }

  public Optional<String> name() {
    return Optional.ofNullable(name);
  }

  /** Whether the option is absent, or names this user. */
  public boolean matches(Optional<String> user) {
    return name == null || user.equals(Optional.of(name));
  }
}
