package dev.usher.cli.internal.init.watch;

import dev.usher.UsherException;
import dev.usher.cli.internal.init.recording.TypedValues;
import dev.usher.form.internal.Landmarks;
import java.util.Optional;
import okhttp3.HttpUrl;

/** Whoever logs in while Usher watches. */
public interface Visitor {
  /** Called once, before the first page loads. */
  default void prepare(WatchedTab tab) {}

  /**
   * Logs in from the app's first page.
   *
   * @param look to call whenever the page shows a new logged-out view, such as the login form
   */
  Visit logIn(WatchedTab tab, HttpUrl url, Runnable look);

  /**
   * What a visitor typed, and what it learned of the logged-in page.
   *
   * @param doubt why the page itself was no reason to believe in the login, if it was not
   */
  record Visit(TypedValues typed, Landmarks landmarks, Optional<UsherException> doubt) {}
}
