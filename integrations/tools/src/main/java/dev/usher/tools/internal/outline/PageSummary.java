package dev.usher.tools.internal.outline;

import static java.util.stream.Collectors.toSet;

import dev.usher.tools.internal.outline.OutlineLine.Kind;
import dev.usher.tools.internal.outline.OutlineLine.Zone;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The first view of a page, within a size. If not all fits, dialogs and what can be filled in or
 * pressed come before text, and the start of a long list before its end. Each gap is marked. The
 * footer is left out.
 *
 * @param known the lines that the model has read of this page, or that it knows from the last one
 */
public record PageSummary(String text, Set<String> known) {
  /** Fewer lines than this cost less than the note that would replace them. */
  private static final int SHORTEST_FOLD = 3;

  /** So many lines of one shape in a row give the idea of a list. */
  private static final int SAMPLE = 8;

  private static final int MOST_COPIES = 3;
  private static final int LAST = Integer.MAX_VALUE;
  private static final int GAP_NOTE = 12;

  /**
   * Summarises a page.
   *
   * @param known lines of the page before, such as a site's menus, that need not be repeated
   */
  public static PageSummary of(Outline page, Set<String> known, int size) {
    List<OutlineLine> lines =
        page.lines().stream().filter(line -> line.zone() != Zone.FOOTER).toList();
    BitSet repeated = repeated(lines, known);
    BitSet chosen = choose(lines, repeated, size);
    List<String> out = new ArrayList<>();
    boolean cut = false;
    for (int at = 0; at < lines.size(); ) {
      int end = at + 1;
      if (chosen.get(at)) {
        out.add(lines.get(at).indented());
      } else {
        while (end < lines.size() && !chosen.get(end) && repeated.get(end) == repeated.get(at)) {
          end++;
        }
        out.add("… " + (end - at) + (repeated.get(at) ? " lines as before" : " more"));
        cut |= !repeated.get(at);
      }
      at = end;
    }
    if (cut) {
      out.add("(browser_find or browser_snapshot shows the rest)");
    }
    chosen.or(repeated);
    return new PageSummary(
        out.isEmpty() ? "(empty page)" : String.join("\n", out),
        chosen.stream().mapToObj(at -> lines.get(at).withoutRefs()).collect(toSet()));
  }

  /** A form is shown again, since its refs are new and the model is likely to need them. */
  private static BitSet repeated(List<OutlineLine> lines, Set<String> known) {
    BitSet repeated = new BitSet();
    boolean pastHeader = false;
    for (int at = 0; at < lines.size(); at++) {
      OutlineLine line = lines.get(at);
      boolean content = line.zone() == Zone.CONTENT;
      pastHeader |= content && (line.kind() == Kind.FIELD || line.kind() == Kind.HEADING);
      boolean needed = line.zone() == Zone.OVERLAY || (content && pastHeader && line.takesInput());
      repeated.set(at, !needed && known.contains(line.withoutRefs()));
    }
    for (int at = repeated.nextSetBit(0); at >= 0; ) {
      int end = repeated.nextClearBit(at);
      if (end - at < SHORTEST_FOLD) {
        repeated.clear(at, end);
      }
      at = repeated.nextSetBit(end);
    }
    return repeated;
  }

  /** The lines that fit, by rank and then by order. */
  static BitSet choose(List<OutlineLine> lines, BitSet excluded, int size) {
    int[] ranks = ranks(lines);
    BitSet chosen = new BitSet();
    int room = size;
    List<Integer> byRank =
        IntStream.range(0, lines.size())
            .filter(at -> !excluded.get(at))
            .boxed()
            .sorted(Comparator.comparingInt(at -> ranks[at]))
            .toList();
    for (int at : byRank) {
      int cost = lines.get(at).indented().length() + 1;
      cost += at == 0 || chosen.get(at - 1) ? 0 : GAP_NOTE;
      // One line that is too long must not keep out all that follow.
      if (cost > size / 2) {
        continue;
      }
      room -= cost;
      if (room < 0) {
        break;
      }
      chosen.set(at);
    }
    return chosen;
  }

  private static int[] ranks(List<OutlineLine> lines) {
    int[] ranks = new int[lines.size()];
    Map<List<?>, Integer> seen = new HashMap<>();
    Map<String, Integer> copies = new HashMap<>();
    for (int at = 0; at < ranks.length; at++) {
      OutlineLine line = lines.get(at);
      // A button that every section has says nothing new after the first few.
      if (copies.merge(line.withoutRefs(), 1, Integer::sum) > MOST_COPIES
          && line.kind() != Kind.FIELD) {
        ranks[at] = LAST;
        continue;
      }
      int earlier = seen.merge(List.of(line.zone(), line.kind()), 1, Integer::sum) - 1;
      int sample = line.takesInput() ? SAMPLE * 3 : SAMPLE;
      int base =
          switch (line.kind()) {
            case FIELD, BUTTON, HEADING, REGION -> 0;
            case LINK, TEXT -> 1;
          };
      ranks[at] = base + earlier / sample - (line.zone() == Zone.OVERLAY ? SAMPLE : 0);
    }
    // A long form ends with the button that sends it.
    for (int at = ranks.length - 1, left = 2; at >= 0 && left > 0; at--) {
      if (lines.get(at).takesInput() && lines.get(at).zone() == Zone.CONTENT && ranks[at] != LAST) {
        ranks[at] = 0;
        left--;
      }
    }
    return ranks;
  }
}
