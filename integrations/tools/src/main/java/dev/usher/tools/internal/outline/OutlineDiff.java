package dev.usher.tools.internal.outline;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.usher.tools.internal.outline.OutlineLine.Zone;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * What differs between two outlines of one document: {@code +} new, {@code ~} changed, {@code -}
 * gone.
 */
public final class OutlineDiff {
  /** What {@link #text} gives if nothing differs. */
  public static final String NONE = "none";

  private static final int MOST_GONE = 3;
  private static final int LONGEST_GONE = 60;

  private final List<OutlineLine> fresh = new ArrayList<>();
  private final List<OutlineLine> gone;

  public OutlineDiff(Outline before, Outline after) {
    List<OutlineLine> added = without(after.lines(), before.lines(), OutlineDiff::whole);
    List<OutlineLine> removed = without(before.lines(), after.lines(), OutlineDiff::whole);
    Set<String> oldAnchors = removed.stream().map(OutlineLine::anchor).collect(toSet());
    Set<String> oldContent = removed.stream().map(OutlineDiff::content).collect(toSet());
    for (OutlineLine line : added) {
      // Behind some dialogs every element loses its ref, and is otherwise as it was.
      if (!line.ref().isEmpty() || !oldContent.contains(content(line))) {
        String mark = oldAnchors.contains(line.anchor()) ? "~ " : "+ ";
        Zone zone = line.zone() == Zone.FOOTER ? Zone.NAVIGATION : line.zone();
        fresh.add(
            new OutlineLine(
                mark + line.shown(), line.words(), line.anchor(), line.kind(), zone, 0));
      }
    }
    gone = without(without(removed, added, OutlineDiff::content), added, OutlineLine::anchor);
  }

  /** The differences, in about this many characters at most. */
  public String text(int size) {
    BitSet chosen = PageSummary.choose(fresh, new BitSet(), size);
    List<String> out = new ArrayList<>();
    chosen.stream().forEach(at -> out.add(fresh.get(at).shown()));
    if (out.size() < fresh.size()) {
      out.add(
          "+ … %d more (browser_find or browser_snapshot shows them)"
              .formatted(fresh.size() - out.size()));
    }
    if (!gone.isEmpty()) {
      boolean many = gone.size() > MOST_GONE;
      out.add(
          gone.stream()
              .limit(many ? 1 : MOST_GONE)
              .map(line -> "- " + OutlineLine.cut(line.withoutRefs(), LONGEST_GONE))
              .collect(joining("\n", "", many ? " … and " + (gone.size() - 1) + " more" : "")));
    }
    return out.isEmpty() ? NONE : String.join("\n", out);
  }

  private static String whole(OutlineLine line) {
    return line.shown() + "\n" + line.words();
  }

  private static String content(OutlineLine line) {
    return line.withoutRefs() + "\n" + line.words();
  }

  /** The lines that are left when each of the others has cancelled one with the same key. */
  private static List<OutlineLine> without(
      List<OutlineLine> lines, List<OutlineLine> others, Function<OutlineLine, String> key) {
    Map<String, Integer> spare = new HashMap<>();
    others.forEach(line -> spare.merge(key.apply(line), 1, Integer::sum));
    List<OutlineLine> left = new ArrayList<>();
    for (OutlineLine line : lines) {
      if (spare.merge(key.apply(line), -1, Integer::sum) < 0) {
        left.add(line);
      }
    }
    return left;
  }
}
