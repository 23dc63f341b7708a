package dev.usher.session.internal.supply;

import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** What all remote browsers' addresses have in common. */
public final class EndpointUrls {
  public static final Set<String> SCHEMES = Set.of("ws", "wss", "http", "https");

  /** How long a remote browser may leave a heartbeat unanswered. */
  public static final Duration SILENCE = Duration.ofSeconds(40);

  private EndpointUrls() {}

  /** Empty unless it has a host and one of the schemes. The parser's error would quote it. */
  public static Optional<URI> parse(String url, Set<String> schemes) {
    try {
      return Optional.of(new URI(url))
          .filter(parsed -> parsed.getHost() != null && parsed.getScheme() != null)
          .filter(parsed -> schemes.contains(parsed.getScheme().toLowerCase(Locale.ROOT)));
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }
}
