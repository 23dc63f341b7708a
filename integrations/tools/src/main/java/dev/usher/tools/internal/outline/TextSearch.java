package dev.usher.tools.internal.outline;

import dev.usher.tools.internal.outline.OutlineLine.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds text in a page, whatever its case and spacing, and whichever elements it runs across. */
public final class TextSearch {
  private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}\\p{Cf}]+");

  /** With no more matches than this, each comes with the line below it. */
  private static final int FEW = 3;

  private static final int BEFORE = 100;
  private static final int WINDOW = 320;

  /** A line this short is likely a label, whose value or field is the next line. */
  private static final int LONGEST_LABEL = 40;

  /**
   * A line that has the text.
   *
   * @param ref the element that it stands for
   * @param heading the last heading above it, or empty
   * @param next the line below if it explains this one, or empty
   */
  public record Match(String line, String ref, String heading, String next) {}

  private TextSearch() {}

  public static List<Match> find(AriaNode page, String wanted) {
    String needle = normal(wanted);
    List<OutlineLine> lines = Outline.uncut(page).lines();
    List<Match> matches = new ArrayList<>();
    boolean few =
        lines.stream().filter(line -> normal(line.words()).contains(needle)).count() <= FEW;
    String heading = "";
    for (int at = 0; at < lines.size(); at++) {
      OutlineLine line = lines.get(at);
      heading = line.kind() == Kind.HEADING ? "" : heading;
      if (normal(line.words()).contains(needle)) {
        String shown = window(line, wanted);
        boolean needsRef = line.ref().isEmpty() || !shown.contains("[ref=");
        String ref = needsRef || line.kind() == Kind.TEXT ? line.anchor() : line.ref();
        String suffix = needsRef && !ref.isEmpty() ? " [ref=" + ref + "]" : "";
        matches.add(new Match(shown + suffix, ref, heading, explanation(lines, at, needle, few)));
      }
      heading = line.kind() == Kind.HEADING ? OutlineLine.cut(line.words(), BEFORE) : heading;
    }
    return matches;
  }

  /** The refs of what could be a dropdown's option with this label, real options first. */
  public static List<String> options(AriaNode page, String label) {
    String wanted = normal(label);
    return page.descendants().stream()
        .filter(node -> !node.ref().isEmpty() && !node.isField())
        .filter(node -> node.isControl() || node.is("listitem") || node.is("generic"))
        .filter(node -> normal(node.name()).equals(wanted) || normal(node.text()).equals(wanted))
        .sorted(Comparator.comparing(node -> !node.is("option")))
        .map(AriaNode::ref)
        .toList();
  }

  /** The same, for a list that shows its options without being opened. */
  public static List<String> listed(AriaNode list, String label) {
    boolean open =
        list.descendants().stream().anyMatch(node -> node.role().matches("option|menuitem.*"));
    return open ? options(list, label) : List.of();
  }

  private static String explanation(List<OutlineLine> lines, int at, String needle, boolean few) {
    OutlineLine line = lines.get(at);
    boolean label =
        line.kind() == Kind.HEADING
            || (line.kind() == Kind.TEXT && line.words().length() <= LONGEST_LABEL);
    return (label || few)
            && at + 1 < lines.size()
            && !normal(lines.get(at + 1).words()).contains(needle)
        ? OutlineLine.cut(lines.get(at + 1).shown(), BEFORE)
        : "";
  }

  private static String window(OutlineLine line, String wanted) {
    Pattern place =
        Pattern.compile(
            wanted.strip(), Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    boolean whole = line.shown().length() <= WINDOW && !line.takesInput();
    // A link may split the text, and a control's name or value may have been cut before it.
    if (whole || place.matcher(line.shown()).find()) {
      return around(line.shown(), place);
    }
    return line.takesInput()
        ? OutlineLine.cut(line.shown(), WINDOW) + " … " + around(line.words(), place)
        : around(line.words(), place);
  }

  private static String around(String text, Pattern place) {
    Matcher found = place.matcher(text);
    if (text.length() <= WINDOW || !found.find() || found.start() <= BEFORE) {
      return OutlineLine.cut(text, WINDOW);
    }
    int space = text.indexOf(' ', found.start() - BEFORE);
    int start = space < 0 || space > found.start() ? found.start() : space;
    return "…" + OutlineLine.cut(text.substring(start), WINDOW);
  }

  static String normal(String text) {
    return SPACE.matcher(text).replaceAll("").toLowerCase(Locale.ROOT);
  }
}
