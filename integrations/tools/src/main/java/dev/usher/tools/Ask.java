package dev.usher.tools;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;

/** Something that an agent has asked of a person: a takeover, or a login from their browser. */
interface Ask {
  String id();

  /**
   * Waits up to this long for it to end, then gives at least {@code status} and {@code message}.
   */
  ObjectNode status(Duration wait);

  /** Withdraws it, unless a person has the page. */
  void cancel();

  /** Ends it as done. */
  void complete();
}
