package dev.usher.cli.internal.call;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a server was started with, to tell when a later command means something else. */
final class ServerSettings {
  private final CallRequest first;
  private final String adapterText;

  ServerSettings(CallRequest first) {
    this.first = first;
    adapterText = adapterText();
  }

  /** A command that gives no option means those of the running server. */
  List<String> optionsFor(CallRequest later) {
    return later.options().isEmpty() ? first.options() : later.options();
  }

  boolean hasOtherOptions(CallRequest later) {
    return !optionsFor(later).equals(first.options());
  }

  /** What has changed that a new session would depend on, if anything has. */
  Optional<String> change(CallRequest later) {
    boolean named = first.options().stream().anyMatch(option -> option.startsWith("--adapter="));
    if ((!named && !later.adapter().equals(first.adapter()))
        || !adapterText.equals(adapterText())) {
      return Optional.of("The adapter file");
    }
    if (!later.program().equals(first.program())) {
      return Optional.of("Usher");
    }
    return later.variables().stream()
        .filter(variable -> !first.variables().contains(variable))
        .map(variable -> variable.split("=", 2)[0])
        .filter(name -> name.startsWith("USHER_") || isNamed(name))
        .map(name -> "The variable " + name)
        .findFirst();
  }

  private boolean isNamed(String variable) {
    String source = "(?s).*(env:|os\\.)" + Pattern.quote(variable) + "\\b.*";
    return (adapterText + first.options()).matches(source);
  }

  /** Only compared, and searched for ASCII names. */
  private String adapterText() {
    try {
      return Files.readString(Path.of(first.adapter()), ISO_8859_1);
    } catch (IOException none) {
      return "";
    }
  }
}
