package dev.usher.gateway.internal.relay;

/** Why the relay will not do something, as an HTTP status and a line for whoever debugs it. */
final class RelayRefusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;

  RelayRefusal(int status, String message) {
    super(message, null, false, false);
    this.status = status;
  }

  int status() {
    return status;
  }
}
