package dev.usher.gateway.internal.takeover;

import dev.usher.UsherException;
import dev.usher.handoff.internal.admission.LinkAdmitter;
import dev.usher.handoff.internal.admission.UsedLink;
import dev.usher.handoff.internal.stored.LinkDirectory;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import org.eclipse.jetty.websocket.api.Session;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The other gateways on the same store, to which a socket for one of their links is passed on. */
public final class Peers {
  /** Marks a socket that has been passed on, so that it is never passed on again. */
  static final String FORWARDED = "Usher-Forwarded";

  private static final Logger LOG = LoggerFactory.getLogger(Peers.class);
  private static final Duration TO_CONNECT = Duration.ofSeconds(5);

  private final LinkDirectory directory;
  private final URI self;
  private final String origin;
  private @Nullable HttpClient http;

  public Peers(LinkDirectory directory, URI self, URI publicUrl) {
    this.directory = directory;
    this.self = self;
    this.origin = Origin.of(publicUrl).toString();
  }

  /**
   * Joins a viewer's socket to the same endpoint of the gateway that serves the link.
   *
   * @return nothing if no other gateway does
   * @throws IOException if one may, but it or the store does not answer
   */
  Optional<PeerForwarder> forward(Secret token, String endpoint, Session viewer)
      throws IOException {
    LinkDirectory.Entry owner;
    try {
      owner = directory.find(token).filter(entry -> !entry.gateway().equals(self)).orElse(null);
    } catch (UsherException e) {
      throw new IOException("The store cannot say whose link it is", e);
    }
    if (owner == null) {
      return Optional.empty();
    }
    String url = owner.gateway().toString().replaceFirst("^http", "ws") + "/" + LinkAdmitter.PAGE;
    try {
      return Optional.of(
          PeerForwarder.open(
              client()
                  .newWebSocketBuilder()
                  .connectTimeout(TO_CONNECT)
                  .header("Origin", Objects.requireNonNullElse(owner.origin(), origin))
                  .header(FORWARDED, "1"),
              URI.create(url + "/" + endpoint),
              viewer));
    } catch (CompletionException e) {
      if (owner.expired()) {
        return Optional.empty();
      }
      LOG.warn(
          "The gateway at {} does not answer, or has another public URL: {}",
          owner.gateway(),
          String.valueOf(e.getCause()));
      throw new IOException("The link's gateway does not answer", e);
    }
  }

  /** What became of a link that a person used, whichever gateway served it. */
  Optional<UsedLink> recall(Secret token) throws IOException {
    try {
      return directory.findUsed(token, tenant -> true);
    } catch (UsherException e) {
      throw new IOException("The store cannot say what became of the link", e);
    }
  }

  /** Made on first use, as it starts threads and most gateways never forward. */
  private synchronized HttpClient client() {
    if (http == null) {
      http = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    }
    return http;
  }
}
