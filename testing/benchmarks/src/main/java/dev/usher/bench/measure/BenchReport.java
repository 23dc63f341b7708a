package dev.usher.bench.measure;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The results of one case. */
public final class BenchReport {
  private final String name;
  private final double loadBefore = load();
  private final List<String> lines = new ArrayList<>();
  private final List<Map<String, Object>> rows = new ArrayList<>();

  public BenchReport(String name) {
    this.name = name;
  }

  /** A ratio that has no target. */
  public void compare(Series subject, Series peer) {
    add(subject, peer, Map.of(), "");
  }

  public void compare(Series subject, Series peer, double atMost) {
    boolean met = subject.over(peer).median() <= atMost;
    add(subject, peer, Map.of("target", atMost, "met", met), verdict(atMost + "x", met));
  }

  /** A line of detail. */
  public void note(String line, Map<String, Object> row) {
    rows.add(new TreeMap<>(row));
    lines.add(line);
  }

  /** The ratio of two counts, which need no rounds. */
  public void ratio(String what, long subject, long peer, double atMost) {
    double ratio = (double) subject / peer;
    boolean met = ratio <= atMost;
    note(
        String.format(
            Locale.ROOT,
            "%s: %d / %d = %.2fx%s",
            what,
            subject,
            peer,
            ratio,
            verdict(atMost + "x", met)),
        Map.of("what", what, "subject", subject, "peer", peer, "target", atMost, "met", met));
  }

  /** A count that has a limit. */
  public void count(String what, long count, long atMost) {
    boolean met = count <= atMost;
    rows.add(new TreeMap<>(Map.of("what", what, "count", count, "target", atMost, "met", met)));
    lines.add(what + ": " + count + verdict(Long.toString(atMost), met));
  }

  private void add(Series subject, Series peer, Map<String, Object> target, String verdict) {
    Series ratio = subject.over(peer);
    double low = ratio.quantile(0.25);
    double high = ratio.quantile(0.75);
    Map<String, Object> row = new TreeMap<>(target);
    row.putAll(
        Map.of(
            "subject",
            subject,
            "peer",
            peer,
            "ratio",
            ratio.median(),
            "quartiles",
            List.of(low, high)));
    rows.add(row);
    lines.add(
        String.format(
            Locale.ROOT,
            "%s: %.1f / %.1f %s = %.2fx (quartiles %.2f-%.2f, %d rounds)%s",
            ratio.name(),
            subject.median(),
            peer.median(),
            peer.unit(),
            ratio.median(),
            low,
            high,
            ratio.samples().size(),
            verdict));
  }

  private static String verdict(String target, boolean met) {
    return "; at most " + target + (met ? ": met" : ": MISSED");
  }

  private static double load() {
    return ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage();
  }

  public Map<String, Object> toJson() {
    return new TreeMap<>(Map.of("case", name, "loadBefore", loadBefore, "rows", rows));
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%s (load average before: %.1f)\n  %s",
        name,
        loadBefore,
        String.join("\n  ", lines));
  }
}
