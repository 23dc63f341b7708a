package dev.usher.handoff.internal.control;

import dev.usher.handoff.internal.admission.LinkAdmitter.Credentials;
import dev.usher.handoff.internal.lease.ViewerLink;
import dev.usher.secret.Secret;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The links that lead to one surface, and the ticket of whoever took it over. The controller's lock
 * guards changes; {@link #knows} needs none, so a wrong token waits for nothing.
 */
public final class LinkRegistry {
  private record Hold(ViewerLink link, Secret ticket) {}

  private final Map<String, ViewerLink> live = new ConcurrentHashMap<>();
  private volatile @Nullable Hold hold;

  public boolean knows(String digest) {
    Hold current = hold;
    return live.containsKey(digest) || (current != null && current.link.digest.equals(digest));
  }

  @Nullable ViewerLink live(String digest) {
    return live.get(digest);
  }

  boolean hasLinks() {
    return !live.isEmpty();
  }

  void add(ViewerLink link) {
    live.put(link.digest, link);
  }

  /** Lets all other links expire. A ticket outlives its link's expiry. */
  boolean keepOnly(Set<String> digests) {
    return live.keySet().retainAll(digests);
  }

  /** Ends a link, and the ticket of anyone who came by it. */
  void revoke(ViewerLink link) {
    live.remove(link.digest);
    Hold current = hold;
    if (current != null && current.link.equals(link)) {
      hold = null;
    }
  }

  void issueTicket(ViewerLink link) {
    hold = new Hold(link, ViewerLink.newToken());
  }

  void voidTicket() {
    hold = null;
  }

  @Nullable Secret ticket() {
    Hold current = hold;
    return current == null ? null : current.ticket;
  }

  /** The holder's link, if these are the holder's credentials. */
  @Nullable ViewerLink resumed(Credentials credentials) {
    Hold current = hold;
    return current != null
            && current.link.digest.equals(ViewerLink.digest(credentials.token()))
            && current.ticket.equals(credentials.ticket())
        ? current.link
        : null;
  }
}
