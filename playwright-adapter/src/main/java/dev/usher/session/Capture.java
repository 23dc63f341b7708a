package dev.usher.session;

import dev.usher.state.BrowserState;
import dev.usher.state.Omission;
import java.util.List;

/** State that was read out of a session, and what was not. Immutable. */
public final class Capture {
  private final BrowserState state;
  private final List<Omission> leftOut;

  Capture(BrowserState state, List<Omission> leftOut) {
    this.state = state;
    this.leftOut = List.copyOf(leftOut);
  }

  /** The cookies and storage. */
  public BrowserState state() {
    return state;
  }

  /** Each thing that was left out, and why. */
  public List<Omission> leftOut() {
    return leftOut;
  }

  @Override
  public String toString() {
    return "Capture[" + state + ", leftOut=" + leftOut + "]";
  }
}
