package dev.usher.bench;

/** How much to run. Quick sizes show that a case works; their figures mean little. */
record Size(boolean quick, int maxRounds) {
  int rounds(int full, int reduced) {
    return Math.min(maxRounds, of(full, reduced));
  }

  int of(int full, int reduced) {
    return quick ? reduced : full;
  }
}
