package dev.usher.state;

/** One item of a state file cannot be used. The message is the reason, and holds no value. */
final class BadItem extends Exception {
  private static final long serialVersionUID = 1L;

  BadItem(String reason) {
    super(reason, null, false, false);
  }
}
