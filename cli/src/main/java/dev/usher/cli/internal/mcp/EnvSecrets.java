package dev.usher.cli.internal.mcp;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Home;
import dev.usher.secret.Secret;
import java.util.Optional;

/** Secrets that come from the environment, since every user of a machine can read a flag. */
final class EnvSecrets {
  private static final String PREFIX = "env:";

  private EnvSecrets() {}

  static Optional<Secret> optional(String name) {
    return Home.variable(name).map(Secret::of);
  }

  static Secret required(String name, String option) {
    return optional(name)
        .orElseThrow(
            () ->
                new UsherException(
                    ErrorCode.INVALID_CONFIG,
                    option + " needs the environment variable " + name + ", which is not set."));
  }

  /** An option's value, or the variable that it names as {@code env:NAME}. */
  static Secret valueOf(String option, String given) {
    return given.startsWith(PREFIX)
        ? required(given.substring(PREFIX.length()), option)
        : Secret.of(given);
  }
}
