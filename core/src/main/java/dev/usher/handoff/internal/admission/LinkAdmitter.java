package dev.usher.handoff.internal.admission;

import dev.usher.secret.Secret;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Admits the bearers of one client's links. */
public interface LinkAdmitter {
  /** The takeover page, below the public URL. A link is this page with a token as its fragment. */
  String PAGE = "takeover";

  /**
   * What a viewer presents.
   *
   * @param ticket from {@link LeaseStatus#ticket()}, when the holder reconnects
   */
  record Credentials(Secret token, @Nullable Secret passcode, @Nullable Secret ticket) {}

  /** Seats a viewer or says why not. It may block on the store. */
  Admission enter(Credentials credentials, Viewer viewer);

  /** What became of a link that admits no one any more, if a person used it. It may block. */
  default Optional<UsedLink> recall(Secret token) {
    return Optional.empty();
  }
}
