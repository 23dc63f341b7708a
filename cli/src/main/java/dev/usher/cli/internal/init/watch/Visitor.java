package dev.usher.cli.internal.init.watch;

import dev.usher.cli.internal.init.recording.TypedValues;

/** Whoever logs in while Usher watches. */
public interface Visitor {
  /** Called once, before the first page loads. */
  void prepare(WatchedTab tab, TrafficRecorder recorder);

  /**
   * Logs in from the app's first page.
   *
   * @param look to call whenever the page shows a new logged-out view, such as the login form
   */
  TypedValues logIn(WatchedTab tab, TrafficRecorder recorder, Runnable look);
}
