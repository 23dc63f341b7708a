package dev.usher.handoff;

/** Gets a link to a person. {@code Notifiers} makes the built-in ones. */
@FunctionalInterface
public interface Notifier {
  /**
   * Delivers an invitation, and returns once it has been accepted for the person. It may be called
   * from several threads at once.
   *
   * @throws RuntimeException if it was not delivered; the host then gets the link and the reason
   */
  void send(Invitation invitation);
}
