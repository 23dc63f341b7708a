package dev.usher.cli.internal.init;

import dev.usher.adapters.CredentialSources;
import dev.usher.cli.internal.SourceOptions;
import dev.usher.secret.Secret;
import dev.usher.token.Account;
import dev.usher.token.Attempt;
import dev.usher.token.CredentialSource;
import dev.usher.token.EnvSpec;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.Step;
import dev.usher.token.UserSpec;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say whom to log in as. Each source is read once, however often it is needed. */
final class UserOptions {
  @Option(names = "--user", paramLabel = "NAME", description = "The user name to log in with.")
  @Nullable String user;

  @Option(
      names = "--password",
      paramLabel = "SOURCE",
      description =
          "Where the password is: env:NAME, file:PATH, op://..., cmd:... Default: prompt.")
  String password = "prompt";

  @Option(names = "--totp", paramLabel = "SOURCE", description = "Where the TOTP seed is.")
  @Nullable String totp;

  private final Map<String, Secret> read = new HashMap<>();

  /** Fails unless each source is well formed and may be written into a file. */
  void validate() {
    sources().forEach((name, source) -> SourceOptions.parse("--" + name, source));
  }

  Secret password(String username) {
    return read(username, "password", password);
  }

  Optional<Secret> seed(String username) {
    return Optional.ofNullable(totp).map(source -> read(username, "totp", source));
  }

  /** The user's entry for an adapter file, whose relative paths start at its own folder. */
  Map<String, String> forAdapter(Path file) {
    Map<String, String> entry = sources();
    if (file.getParent() != null) {
      entry.replaceAll((name, source) -> SourceOptions.fromAnyFolder(source));
    }
    return entry;
  }

  /** The user with the secrets that are at hand, so that the proof need not ask for them again. */
  UserSpec atHand(String username, Secret typed) {
    UserSpec spec = UserSpec.named(username).password(CredentialSource.of(typed));
    return seed(username).map(CredentialSource::of).map(spec::totp).orElse(spec);
  }

  private Map<String, String> sources() {
    Map<String, String> sources = new LinkedHashMap<>(Map.of("password", password));
    if (totp != null) {
      sources.put("totp", totp);
    }
    return sources;
  }

  private Secret read(String username, String name, String source) {
    Account account = new Undrafted().env("init").user(UserSpec.named(username));
    return read.computeIfAbsent(name, it -> CredentialSources.parse(source).read(account, name));
  }

  /** A source is read for an account, and an account belongs to an adapter. */
  private static final class Undrafted implements FrontendAdapter {
    @Override
    public String name() {
      return "usher";
    }

    @Override
    public List<EnvSpec> envs() {
      return List.of(EnvSpec.builder("init", "https://usher.invalid").build());
    }

    @Override
    public Step login(Attempt attempt) {
      return Step.humanRequired();
    }
  }
}
