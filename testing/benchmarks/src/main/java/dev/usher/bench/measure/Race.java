package dev.usher.bench.measure;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;

/** Contenders that take turns. Each round starts with the next one, so none is always first. */
public final class Race {
  private final List<Work> turns = new ArrayList<>();
  private final List<Series> results = new ArrayList<>();

  public Series series(String name, String unit) {
    Series series = new Series(name, unit);
    results.add(series);
    return series;
  }

  /** Adds a contender whose turn gives one figure. */
  public Series enter(String name, String unit, Callable<Double> turn) {
    Series series = series(name, unit);
    enter(() -> series.samples().add(turn.call()));
    return series;
  }

  /** Adds a contender that fills its own {@link #series}. */
  public void enter(Work turn) {
    turns.add(turn);
  }

  /** Each turn follows a pause, in which the one before can finish its work in the background. */
  public void run(int warmUps, int rounds, Duration pause) throws Exception {
    for (int round = -warmUps; round < rounds; round++) {
      if (round == 0) {
        results.forEach(series -> series.samples().clear());
      }
      for (Work turn : turns) {
        Thread.sleep(pause.toMillis());
        turn.run();
      }
      Collections.rotate(turns, -1);
    }
  }
}
