package dev.usher.bench.measure;

import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Something to time, or to do several times at once. */
public interface Work {
  void run() throws Exception;

  static double millis(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  /** Runs it on that many threads, and returns when all have ended. */
  static void atOnce(int copies, Work work) throws Exception {
    Callable<Boolean> task =
        () -> {
          work.run();
          return true;
        };
    ExecutorService threads = Executors.newFixedThreadPool(copies);
    try {
      for (Future<Boolean> done : threads.invokeAll(Collections.nCopies(copies, task))) {
        done.get();
      }
    } finally {
      threads.shutdownNow();
    }
  }
}
