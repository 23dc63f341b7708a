package dev.usher.cli.internal.init.draft;

import java.util.Locale;
import java.util.Set;

/** Names for the adapter, its envs, its steps and its variables. */
public final class Names {
  private Names() {}

  /** Lower-case words joined by dashes, or the fallback if the text has none. */
  public static String slug(String text, String fallback) {
    String slug =
        text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
    return slug.isEmpty() ? fallback : slug;
  }

  /** The name itself, or with the first number that makes it new. The result is then taken. */
  public static String unique(String name, String separator, Set<String> taken) {
    String candidate = name;
    for (int n = 2; !taken.add(candidate); n++) {
      candidate = name + separator + n;
    }
    return candidate;
  }
}
