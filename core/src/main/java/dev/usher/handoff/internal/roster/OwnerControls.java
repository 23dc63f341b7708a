package dev.usher.handoff.internal.roster;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.SessionSummary.State;
import dev.usher.handoff.internal.lease.ViewerLink;
import dev.usher.handoff.internal.roster.NodeRequest.Action;
import dev.usher.handoff.internal.roster.NodeRequest.Reply;
import dev.usher.handoff.internal.roster.NodeRequestTable.Letter;
import dev.usher.secret.Secret;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Acts on any session or desktop of a tenant, whichever node has it. Each call blocks until that
 * node has replied, and fails as the node did, or with {@code timed_out} or {@code not_found}.
 *
 * @param clusterUrl the caller's own gateway, if that can pass a socket on to any other
 */
public record OwnerControls(RosterTable rosters, @Nullable URI clusterUrl) {
  private static final Duration FOR_THUMBNAILS = Duration.ofSeconds(8);
  private static final Duration FOR_A_LINK = Duration.ofSeconds(15);

  /** Enough for a desktop to start, or for the death of a node that held one to be proved. */
  private static final Duration FOR_AN_ACTION = Duration.ofSeconds(50);

  /** A JPEG in Base64 for each of these that has a picture, by key. */
  public Map<String, String> thumbnails(Set<String> keys) {
    List<Letter> letters =
        rosters.entries().stream()
            .filter(entry -> keys.contains(entry.key()))
            .filter(entry -> entry.state() == State.AGENT || entry.state() == State.WAITING)
            .map(entry -> letter(entry, Action.THUMBNAIL, null, null))
            .toList();
    Map<String, String> pictures = new HashMap<>();
    requests()
        .ask(letters, FOR_THUMBNAILS)
        .forEach(
            (letter, reply) -> {
              if (reply.failure() == null && !reply.value().isEmpty()) {
                pictures.put(letter.request().key(), reply.value());
              }
            });
    return pictures;
  }

  /** Makes a link. Its token is stored nowhere. */
  public Secret link(Action kind, String key) {
    Secret token = ViewerLink.newToken();
    Reply reply = ask(letter(find(key), kind, null, ViewerLink.digest(token)), FOR_A_LINK);
    URI gateway = clusterUrl != null && reply.clustered() ? clusterUrl : URI.create(reply.value());
    return ViewerLink.url(gateway, token);
  }

  public void act(Action action, String key, @Nullable String handoff) {
    ask(letter(find(key), action, handoff, null), FOR_AN_ACTION);
  }

  private RosterEntry find(String key) {
    return rosters.entries().stream()
        .filter(entry -> entry.key().equals(key))
        .findAny()
        .orElseThrow(() -> new UsherException(ErrorCode.NOT_FOUND, "It is no longer open."));
  }

  private Reply ask(Letter letter, Duration patience) {
    Reply reply = Objects.requireNonNull(requests().ask(List.of(letter), patience).get(letter));
    if (reply.failure() != null) {
      throw new UsherException(reply.failure(), reply.value());
    }
    return reply;
  }

  private static Letter letter(
      RosterEntry entry, Action action, @Nullable String handoff, @Nullable String digest) {
    return new Letter(entry.node(), new NodeRequest(action, entry.key(), handoff, digest));
  }

  private NodeRequestTable requests() {
    return new NodeRequestTable(rosters.database(), rosters.tenant());
  }
}
