package dev.usher.bench.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One contender's figure in each round. */
public record Series(String name, String unit, List<Double> samples) {
  public Series(String name, String unit) {
    this(name, unit, new ArrayList<>());
  }

  /** Divides round by round, so that a slow spell of the machine weighs on both sides. */
  Series over(Series peer) {
    return new Series(
        name + " / " + peer.name,
        "x",
        IntStream.range(0, samples.size())
            .mapToObj(round -> samples.get(round) / peer.samples.get(round))
            .toList());
  }

  double median() {
    return quantile(0.5);
  }

  public double quantile(double fraction) {
    List<Double> sorted = samples.stream().sorted().toList();
    double position = fraction * (sorted.size() - 1);
    double below = sorted.get((int) position);
    return below + (sorted.get((int) Math.ceil(position)) - below) * (position % 1);
  }
}
