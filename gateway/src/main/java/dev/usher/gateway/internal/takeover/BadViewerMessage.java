package dev.usher.gateway.internal.takeover;

/** A message that the page never sends. The reason quotes nothing from it. */
final class BadViewerMessage extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String reason;

  BadViewerMessage(String reason) {
    super(reason);
    this.reason = reason;
  }

  String reason() {
    return reason;
  }
}
