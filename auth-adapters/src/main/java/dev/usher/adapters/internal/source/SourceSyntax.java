package dev.usher.adapters.internal.source;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.adapters.internal.template.OsVariables;
import dev.usher.adapters.internal.yaml.Spelling;
import dev.usher.secret.Secret;
import dev.usher.token.CredentialSource;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Turns text such as {@code env:SHOP_PASSWORD} into a source.
 *
 * @param folder where relative paths start and commands run
 * @param own the caller's own schemes, which come before the built-in ones
 */
public record SourceSyntax(
    Path folder, OsVariables os, Map<String, Function<String, CredentialSource>> own) {
  private static final List<String> SCHEMES = List.of("env", "file", "op", "cmd", "plain");

  /** No error repeats the text, which may be a password. */
  public CredentialSource parse(String text) {
    if (text.equals("prompt")) {
      return LocalSources.prompt();
    }
    String[] parts = text.split(":", 2);
    if (parts.length < 2 || !(own.containsKey(parts[0]) || SCHEMES.contains(parts[0]))) {
      throw notASource(parts);
    }
    String rest = parts[1].strip();
    if (parts[1].isEmpty() || (rest.isEmpty() && !parts[0].equals("plain"))) {
      throw invalid("The source has nothing after its colon.");
    }
    Function<String, CredentialSource> custom = own.get(parts[0]);
    if (custom != null) {
      return custom.apply(rest);
    }
    return switch (parts[0]) {
      case "env" -> variable(rest);
      case "file" -> LocalSources.file(path(rest));
      case "op" -> CommandSource.onePassword(text.strip(), os);
      case "cmd" -> CommandSource.shell(rest, folder, os);
      default -> CredentialSource.of(Secret.of(parts[1]));
    };
  }

  private CredentialSource variable(String name) {
    if (!name.matches("[\\w.-]+")) {
      throw invalid("After env: comes the bare name of a variable, as in env:SHOP_PASSWORD.");
    }
    return LocalSources.env(name, os);
  }

  /** A path as the file gives it: from its folder, or from {@code ~/}. */
  public Path path(String text) {
    try {
      return text.startsWith("~/")
          ? Path.of(os.get("HOME").orElse(System.getProperty("user.home")), text.substring(2))
          : folder.resolve(text);
    } catch (InvalidPathException e) {
      throw invalid("The path is malformed: " + e.getReason() + ".");
    }
  }

  private UsherException notASource(String[] parts) {
    List<String> schemes = Stream.concat(SCHEMES.stream(), own.keySet().stream()).toList();
    String guess =
        Spelling.nearest(parts[0], parts.length < 2 ? List.of("prompt") : schemes)
            .map(scheme -> " Did you mean \"" + scheme + "\"?")
            .orElse("");
    return invalid(
        "A credential must name its source: env:NAME, file:PATH, op://VAULT/ITEM/FIELD,"
            + " cmd:COMMAND, prompt, or plain:TEXT for one that is no secret."
            + guess);
  }

  private static UsherException invalid(String message) {
    return new UsherException(ErrorCode.INVALID_CONFIG, message);
  }
}
