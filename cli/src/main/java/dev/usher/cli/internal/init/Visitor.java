package dev.usher.cli.internal.init;

/** Whoever logs in while Usher watches. */
interface Visitor {
  /** Called once, before the first page loads. */
  void prepare(Tab tab, Recorder recorder);

  /**
   * Logs in from the app's first page.
   *
   * @param look to call whenever the page shows a new logged-out view, such as the login form
   */
  Typed logIn(Tab tab, Recorder recorder, Runnable look);
}
