package dev.usher.cli.internal.init;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.WebAddress;
import dev.usher.cli.internal.init.draft.Names;
import dev.usher.cli.internal.init.recording.Urls;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** Reads the {@code [ENV=]URL} arguments. */
final class EnvArguments {
  private static final Pattern NAMED = Pattern.compile("([A-Za-z0-9][\\w.-]*)=(.*)");

  private EnvArguments() {}

  /** URLs by env name, in the order given. */
  static Map<String, HttpUrl> parse(List<String> arguments) {
    Set<String> taken = new HashSet<>();
    for (String argument : arguments) {
      Matcher named = NAMED.matcher(argument);
      if (named.matches() && !taken.add(named.group(1))) {
        throw new UsherException(
            ErrorCode.INVALID_ARGUMENT, "The env " + named.group(1) + " is named twice.");
      }
    }
    Map<String, HttpUrl> targets = new LinkedHashMap<>();
    for (String argument : arguments) {
      Matcher named = NAMED.matcher(argument);
      HttpUrl url = WebAddress.parse(named.matches() ? named.group(2) : argument);
      targets.put(named.matches() ? named.group(1) : Names.unique(envOf(url), "-", taken), url);
    }
    return targets;
  }

  /** {@code staging} for staging.example.com. */
  private static String envOf(HttpUrl url) {
    if (Urls.origin(url).isLoopback()) {
      return "local";
    }
    String label = url.host().replaceFirst("^www\\.", "").replaceFirst("\\..*", "");
    return label.matches("[a-z].*") ? Names.slug(label, "main") : "main";
  }
}
