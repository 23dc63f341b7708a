package dev.usher.session;

import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A request that a page made. It has no headers and no body, and known secrets are removed from its
 * URL. Only Usher implements it.
 */
public interface NetworkEntry {
  /** When it was sent. */
  Instant time();

  /** The HTTP method. */
  String method();

  /** The URL, cut to 4,000 characters. */
  String url();

  /** What it was for, such as {@code document}, {@code fetch} or {@code image}. */
  String resourceType();

  /** The HTTP status, once there is a response. */
  OptionalInt status();

  /** The browser's reason, if it failed. */
  Optional<String> failure();
}
