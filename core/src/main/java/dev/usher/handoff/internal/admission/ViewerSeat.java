package dev.usher.handoff.internal.admission;

import dev.usher.handoff.internal.view.Input;

/**
 * An admitted viewer's place. The seat is the viewer's identity, so no message can claim another's.
 * A request that the lease does not allow changes nothing. All but {@link #send} and {@link #holds}
 * may block.
 */
public non-sealed interface ViewerSeat extends Admission {
  void takeOver();

  void handBack();

  /** Hands back, and agrees that the login be kept, if the handoff asked that. */
  void handBackWithLogin();

  void decline();

  /** Passes input on if this viewer holds the lease at this moment. */
  void send(Input input);

  boolean holds();

  /** The connection has ended, however it did. This never hands back. */
  void leave();
}
