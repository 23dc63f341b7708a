package dev.usher.handoff;

import dev.usher.secret.Secret;
import java.time.Duration;
import java.util.Optional;

/** Asks people to take over sessions. Thread-safe. */
public final class HandoffClient implements AutoCloseable {
  private HandoffClient() {}

  /** Starts building a client whose links lead to a gateway. */
  public static Builder builder(LinkHost gateway) {
    return new Builder();
  }

  /** Asks a person to take over, with a brief. */
  public Handoff takeover(Surface surface, String instructions) {
    return takeover(surface, HandoffRequest.of(instructions));
  }

  /** Fences the agent, makes a link and returns once the notifiers have had it. */
  public Handoff takeover(Surface surface, HandoffRequest request) {
    throw new UnsupportedOperationException();
  }

  /** A handoff of this tenant, whichever process made it; {@code not_found} if there is none. */
  public Handoff handoff(String id) {
    throw new UnsupportedOperationException();
  }

  /** The handoff that fences a session now, if there is one. */
  public Optional<Handoff> openHandoff(Surface surface) {
    throw new UnsupportedOperationException();
  }

  /** Makes a link that only shows the session. */
  public WatchLink watch(Surface surface) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}

  /** Settings for a {@link HandoffClient}. */
  public static final class Builder {
    private Builder() {}

    /** Adds a way to reach the person. */
    public Builder notifier(Notifier notifier) {
      return this;
    }

    /** The tenant. */
    public Builder tenant(String tenant) {
      return this;
    }

    /** A passcode that a person must enter as well as having the link. */
    public Builder passcode(Secret passcode) {
      return this;
    }

    /** How long a link lasts. */
    public Builder linkLifetime(Duration lifetime) {
      return this;
    }

    /** Builds the client. */
    public HandoffClient build() {
      return new HandoffClient();
    }
  }
}
