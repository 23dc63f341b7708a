package dev.usher.form.internal;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The tabs of one browser context, to look at. One thread uses it at a time.
 *
 * @param <F> the library's frames
 */
public interface ShownPages<F extends ShownPages.Frame> {
  /** One document's place in a tab. */
  interface Frame {
    /**
     * Its address, as the browser reports it. A frame with none of its own ({@code about:blank},
     * {@code srcdoc}) gives its parent's.
     */
    String url();

    /** Applies a function to a text, and returns its text; nothing if the document went away. */
    Optional<String> call(String function, String argument);
  }

  /** Each open tab, newest first, as its main frame followed by its other frames. */
  List<List<F>> tabs();

  /** Lets the pages run. */
  void pause(Duration time);

  /** Whether a request is under way whose answer may change the page. */
  default boolean isBusy() {
    return false;
  }
}
