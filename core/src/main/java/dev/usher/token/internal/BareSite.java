package dev.usher.token.internal;

/**
 * An adapter that was made from a URL alone. Nobody has listed its origins, so each stands for its
 * whole site.
 */
public interface BareSite {
  /** The page that was named, where a session opens. */
  String url();
}
