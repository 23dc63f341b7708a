package dev.usher.session;

import java.time.Instant;

/** A console message or an uncaught error. Known secrets are removed. Only Usher implements it. */
public interface ConsoleEntry {
  /** When it was logged. */
  Instant time();

  /** The console method, such as {@code log} or {@code warning}, or {@code pageerror}. */
  String level();

  /** The message, cut to 4,000 characters. */
  String text();
}
