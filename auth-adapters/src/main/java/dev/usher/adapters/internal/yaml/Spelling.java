package dev.usher.adapters.internal.yaml;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a misspelt one was meant to be. */
public final class Spelling {
  private static final int LONGEST_NAME = 80;

  private Spelling() {}

  /** A sentence or two: the nearest of the names if one is close, and then all of them. */
  public static String advice(String wrong, Collection<String> names) {
    return nearest(wrong, names).map(name -> "Did you mean \"" + name + "\"? ").orElse("")
        + "Valid here: "
        + String.join(", ", names)
        + ".";
  }

  /** The nearest name, if about a third of its letters or fewer differ. Case does not count. */
  public static Optional<String> nearest(String wrong, Collection<String> names) {
    if (wrong.length() > LONGEST_NAME) {
      return Optional.empty();
    }
    return names.stream()
        .filter(name -> distance(wrong, name) <= Math.max(1, (name.length() + 1) / 3))
        .min(Comparator.comparingInt(name -> distance(wrong, name)));
  }

  /** Counts insertions, deletions, replacements and swaps of neighbours. */
  private static int distance(String from, String to) {
    char[] a = from.toLowerCase(Locale.ROOT).toCharArray();
    char[] b = to.toLowerCase(Locale.ROOT).toCharArray();
    int[][] cost = new int[a.length + 1][b.length + 1];
    for (int i = 0; i <= a.length; i++) {
      for (int j = 0; j <= b.length; j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length][b.length];
  }
}
