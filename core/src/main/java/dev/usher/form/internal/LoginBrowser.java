package dev.usher.form.internal;

import dev.usher.UsherException;
import java.util.Optional;

/**
 * What a login needs of a browser library. The methods with defaults are for one that can see the
 * network: without them a login is slower to notice a refusal, and checks only a form's own target.
 */
public interface LoginBrowser extends ShownPages<LoginBrowser.Form> {
  /** The server has not been asked, or this browser cannot tell. */
  int NO_ANSWER = 0;

  /** The request is still under way. */
  int AWAITED = -1;

  /** The request failed before any answer. */
  int FAILED = -2;

  /** A frame that can be acted in. */
  interface Form extends ShownPages.Frame {
    /** The element that a function returns for a text. It is tied to the present document. */
    Optional<Control> control(String function, String argument);

    /** Has the guard asked about each request that this frame's tab makes from now on. */
    default void guard(SecretGuard guard) {}
  }

  /**
   * One element. An action that fails, as when the element has gone, does nothing and throws
   * nothing: the next look at the page shows what happened, and a library's message may quote the
   * text.
   */
  interface Control {
    /**
     * Replaces the text of a field, or chooses the option of a list that has this label or value.
     */
    void fill(String text);

    /** Replaces the text of a field key by key. */
    void type(String text);

    /** Clicks its middle, without waiting for anything. */
    void click();

    /** Presses Enter in it. */
    void pressEnter();
  }

  /**
   * Loads a URL in the first tab.
   *
   * @throws UsherException {@code unreachable}, with the cause
   */
  void visit(String url);

  /** A form is about to be sent: {@link #answer()} is from now on about what that sends. */
  default void expectAnswer(SecretGuard guard) {}

  /** The status with which the form was answered, or one of this interface's constants. */
  default int answer() {
    return NO_ANSWER;
  }
}
