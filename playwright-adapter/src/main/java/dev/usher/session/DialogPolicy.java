package dev.usher.session;

/**
 * How a session answers {@code alert}, {@code confirm} and {@code prompt}. A listener added with
 * Playwright's {@code onDialog} answers instead, and so does a person who has taken over.
 */
public enum DialogPolicy {
  /** Presses Cancel, except that a page which asks before it is left is left. The default. */
  DISMISS,
  /** Presses OK, and answers a prompt with its default text. */
  ACCEPT
}
