package dev.usher.session;

/** The sessions that {@link SessionManager#openAhead} keeps ready. Only Usher implements it. */
public interface OpenedAhead extends AutoCloseable {
  /** How many are loaded and waiting now. */
  int ready();

  /** Closes those that wait, and opens no more. Sessions that were handed over stay open. */
  @Override
  void close();
}
