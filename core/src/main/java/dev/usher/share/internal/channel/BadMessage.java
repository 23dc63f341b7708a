package dev.usher.share.internal.channel;

/** A message that must be refused. The reason never quotes it. */
public final class BadMessage extends Exception {
  private static final long serialVersionUID = 1L;

  public BadMessage(String reason) {
    super(reason);
  }
}
