package dev.usher.session.internal.driver.router;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The scripts that Usher's tools run on the agent's side, where the fence holds them. They record
 * nothing that a person types, so running one does not mark a session as scripted.
 */
public final class OwnScripts {
  private static final Set<String> SOURCES = ConcurrentHashMap.newKeySet();

  private OwnScripts() {}

  /** Vouches for a script that is packaged with Usher, and returns it. */
  public static String trust(String source) {
    SOURCES.add(source);
    return source;
  }

  static boolean includes(String source) {
    return SOURCES.contains(source);
  }
}
