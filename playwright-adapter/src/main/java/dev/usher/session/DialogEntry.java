package dev.usher.session;

import java.time.Instant;

/** A dialog that a page opened. Known secrets are removed. Only Usher implements it. */
public interface DialogEntry {
  /** When it opened. */
  Instant time();

  /** One of {@code alert}, {@code confirm}, {@code prompt} and {@code beforeunload}. */
  String type();

  /** What it said, cut to 4,000 characters. */
  String message();

  /** {@code accepted} or {@code dismissed} by the session's policy, or {@code listener}. */
  String answer();
}
