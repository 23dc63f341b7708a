package dev.usher.handoff.internal;

import dev.usher.handoff.internal.door.Door.Credentials;
import dev.usher.secret.Secret;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The links that lead to one surface, and the ticket of whoever took it over. The stage's lock
 * guards changes; {@link #knows} needs none, so a wrong token waits for nothing.
 */
final class Doorkeeper {
  private record Hold(Link link, Secret ticket) {}

  private final Map<String, Link> live = new ConcurrentHashMap<>();
  private volatile @Nullable Hold hold;

  boolean knows(String digest) {
    Hold current = hold;
    return live.containsKey(digest) || (current != null && current.link.digest.equals(digest));
  }

  @Nullable Link live(String digest) {
    return live.get(digest);
  }

  boolean hasLinks() {
    return !live.isEmpty();
  }

  void add(Link link) {
    live.put(link.digest, link);
  }

  /** Lets all other links expire. A ticket outlives its link's expiry. */
  boolean keepOnly(Set<String> digests) {
    return live.keySet().retainAll(digests);
  }

  /** Ends a link, and the ticket of anyone who came by it. */
  void revoke(Link link) {
    live.remove(link.digest);
    Hold current = hold;
    if (current != null && current.link.equals(link)) {
      hold = null;
    }
  }

  void issueTicket(Link link) {
    hold = new Hold(link, Link.newToken());
  }

  void voidTicket() {
    hold = null;
  }

  @Nullable Secret ticket() {
    Hold current = hold;
    return current == null ? null : current.ticket;
  }

  /** The holder's link, if these are the holder's credentials. */
  @Nullable Link resumed(Credentials credentials) {
    Hold current = hold;
    return current != null
            && current.link.digest.equals(Link.digest(credentials.token()))
            && current.ticket.equals(credentials.ticket())
        ? current.link
        : null;
  }
}
