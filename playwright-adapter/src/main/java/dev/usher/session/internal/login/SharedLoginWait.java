package dev.usher.session.internal.login;

import dev.usher.UsherException;
import dev.usher.handoff.HandoffStatus;
import dev.usher.secret.Secret;
import dev.usher.share.LoginRequest;
import dev.usher.share.SharedLogin;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/** The wait for a person to share a login from their own browser. */
public final class SharedLoginWait implements PersonWait {
  private final LoginRequest request;
  private final Consumer<SharedLogin> use;
  private boolean used;

  /**
   * @param use takes the login once, on the thread of the first wait that finds it
   */
  public SharedLoginWait(LoginRequest request, Consumer<SharedLogin> use) {
    this.request = request;
    this.use = use;
  }

  @Override
  public String id() {
    return request.id();
  }

  @Override
  public Instant expiresAt() {
    return request.expiresAt();
  }

  @Override
  public Optional<Secret> link() {
    return Optional.empty();
  }

  @Override
  public HandoffStatus status() {
    return statusOf(request);
  }

  @Override
  public Progress await(Duration limit) {
    try {
      return request.poll(limit, this::useOnce).isPresent()
          ? new Progress(HandoffStatus.DONE, "The user shared a login.")
          : new Progress(
              HandoffStatus.WAITING, "The user has not answered yet. Call again to wait.");
    } catch (UsherException e) {
      HandoffStatus status = statusOf(request);
      if (status.isOpen() || status == HandoffStatus.DONE) {
        throw e;
      }
      return new Progress(status, String.valueOf(e.getMessage()));
    }
  }

  /** What the store knows of a request. The relay is not asked. */
  public static HandoffStatus statusOf(LoginRequest request) {
    return switch (request.status()) {
      case WAITING -> HandoffStatus.WAITING;
      case SHARED, WORKED, FAILED -> HandoffStatus.DONE;
      case DECLINED -> HandoffStatus.DECLINED;
      case TIMED_OUT -> HandoffStatus.EXPIRED;
      case CANCELLED -> HandoffStatus.CANCELLED;
    };
  }

  /** Loading again would undo a logout, or put back a token that the page has since rotated. */
  private synchronized void useOnce(SharedLogin login) {
    if (!used) {
      use.accept(login);
      used = true;
    }
  }

  @Override
  public void cancel() {
    request.cancel();
  }
}
