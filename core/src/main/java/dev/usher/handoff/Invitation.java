package dev.usher.handoff;

import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import java.time.Instant;
import java.util.Optional;

/** What a {@link Notifier} tells a person. Only Usher implements it. */
public interface Invitation {
  /** The handoff's id. */
  String id();

  /** The link. Whoever has it can take over, so send it to the owner alone. */
  Secret link();

  /** The agent's brief. A model may have written it: show it as text, never as markup. */
  String instructions();

  /** The site that the session is on, as its browser reports it. */
  Optional<Origin> site();

  /** When the link stops working. */
  Instant expiresAt();
}
