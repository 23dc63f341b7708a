package dev.usher.handoff.internal.service;

import dev.usher.handoff.Invitation;
import dev.usher.handoff.Notifier;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * What became of a link.
 *
 * @param link the link itself, if the host must pass it on
 * @param failure why, if notifiers were tried
 */
record LinkDelivery(@Nullable Secret link, @Nullable String failure) {
  static final LinkDelivery DELIVERED = new LinkDelivery(null, null);

  record Letter(
      String id, Secret link, String instructions, Optional<Origin> site, Instant expiresAt)
      implements Invitation {}

  /** Tries every notifier. One success keeps the link from the caller. */
  static LinkDelivery attempt(List<Notifier> notifiers, Letter letter, Secret token) {
    List<String> failures = new ArrayList<>();
    for (Notifier notifier : notifiers) {
      try {
        notifier.send(letter);
      } catch (RuntimeException e) {
        // A host's own notifier may quote what it was sending.
        String reason =
            Objects.requireNonNullElse(e.getMessage(), e.getClass().getName())
                .replace(token.reveal(), token.toString());
        LoggerFactory.getLogger(LinkDelivery.class)
            .warn("A notifier failed for handoff {}: {}", letter.id(), reason);
        failures.add(reason);
      }
    }
    if (failures.size() < notifiers.size()) {
      return DELIVERED;
    }
    return new LinkDelivery(letter.link(), failures.isEmpty() ? null : String.join(" ", failures));
  }
}
