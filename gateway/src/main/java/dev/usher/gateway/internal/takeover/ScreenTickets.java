package dev.usher.gateway.internal.takeover;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Ticker;
import dev.usher.handoff.internal.view.VncScreen;
import dev.usher.secret.Secret;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;

/** What lets a seated viewer open one VNC socket: good once, briefly, and for nothing else. */
final class ScreenTickets {
  static final Duration LIFETIME = Duration.ofSeconds(30);

  private static final SecureRandom RANDOM = new SecureRandom();

  /** Connects as the viewer who asked for the ticket. */
  interface Admit {
    VncScreen.Connection connect(VncScreen.Peer peer) throws IOException;
  }

  private final Cache<Secret, Admit> unused;

  ScreenTickets(Ticker ticker) {
    unused =
        Caffeine.newBuilder().ticker(ticker).expireAfterWrite(LIFETIME).maximumSize(10_000).build();
  }

  Secret issue(Admit admit) {
    byte[] bits = new byte[32];
    RANDOM.nextBytes(bits);
    Secret ticket = Secret.of(Base64.getUrlEncoder().withoutPadding().encodeToString(bits));
    unused.put(ticket, admit);
    return ticket;
  }

  Optional<Admit> redeem(Secret ticket) {
    return Optional.ofNullable(unused.asMap().remove(ticket));
  }
}
