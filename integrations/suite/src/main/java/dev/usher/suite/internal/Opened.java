package dev.usher.suite.internal;

/** A browser that a test was given. */
interface Opened {
  /** Saves what shows why the test failed. */
  void saveTo(Evidence evidence);

  /** Called once, when the test has ended. */
  void close();
}
