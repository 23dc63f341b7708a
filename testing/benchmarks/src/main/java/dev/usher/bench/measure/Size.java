package dev.usher.bench.measure;

/** How much to run. Quick sizes show that a case works; their figures mean little. */
public record Size(boolean quick, int maxRounds) {
  public int rounds(int full, int reduced) {
    return Math.min(maxRounds, of(full, reduced));
  }

  public int of(int full, int reduced) {
    return quick ? reduced : full;
  }
}
