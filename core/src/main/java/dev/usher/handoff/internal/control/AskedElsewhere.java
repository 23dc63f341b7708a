package dev.usher.handoff.internal.control;

import dev.usher.secret.Secret;

/** A handoff that another client has open on a desktop which this client's viewers are watching. */
public interface AskedElsewhere {
  boolean isWaiting();

  String instructions();

  /** A link from that client, which takes over when it is opened. This blocks. */
  Secret takeOver();

  /** This blocks. */
  void decline();
}
