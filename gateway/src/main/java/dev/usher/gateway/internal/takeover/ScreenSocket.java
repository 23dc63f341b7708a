package dev.usher.gateway.internal.takeover;

import dev.usher.handoff.internal.view.VncScreen;
import dev.usher.secret.Secret;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.jspecify.annotations.Nullable;

/**
 * noVNC's socket. Its first message is text: a ticket, then a space and the link's token, which
 * only says which gateway issued the ticket. The rest is RFB, until the text {@code end}, which is
 * answered by a normal close once all before it has reached the desktop.
 */
@SuppressWarnings("NullAway.Init") // Jetty calls onWebSocketOpen before anything else.
public final class ScreenSocket implements Session.Listener.AutoDemanding, VncScreen.Peer {
  private static final String END = "end";
  private static final int MAX_TICKET_BYTES = 128;
  private static final int MAX_MESSAGE_BYTES = 128 * 1024;
  private static final int BEATS_TO_SHOW_TICKET = 3;

  private final ScreenTickets tickets;
  private final @Nullable Peers peers;
  private final Set<ScreenSocket> all;
  private final AtomicInteger beats = new AtomicInteger();
  private Session session;
  private volatile VncScreen.@Nullable Connection connection;

  ScreenSocket(ScreenTickets tickets, @Nullable Peers peers, Set<ScreenSocket> all) {
    this.all = all;
    this.peers = peers;
    this.tickets = tickets;
  }

  @Override
  public void onWebSocketOpen(Session session) {
    this.session = session;
    session.setMaxTextMessageSize(MAX_TICKET_BYTES);
    session.setMaxBinaryMessageSize(MAX_MESSAGE_BYTES);
    all.add(this);
  }

  /** An idle timeout would not do, since pings reset it. */
  void beat() {
    if (connection == null && beats.incrementAndGet() > BEATS_TO_SHOW_TICKET) {
      session.disconnect();
      gone();
    }
  }

  @Override
  public void onWebSocketText(String text) {
    if (connection == null || !text.equals(END)) {
      greet(text);
    } else if (connection instanceof Forwarded forwarded) {
      forwarded.toOwner.send(END);
    } else {
      session.close(StatusCode.NORMAL, END, Callback.NOOP);
    }
  }

  private void greet(String greeting) {
    try {
      Optional<VncScreen.Connection> opened =
          connection == null ? open(greeting) : Optional.empty();
      if (opened.isEmpty()) {
        refuse();
        return;
      }
      connection = opened.get();
      // A desktop at rest sends nothing. The page's other socket notices a viewer who has gone.
      session.setIdleTimeout(Duration.ZERO);
      if (!all.contains(this)) {
        // The socket ended while it was being connected.
        disconnect();
      }
    } catch (IOException e) {
      refuse();
    }
  }

  private Optional<VncScreen.Connection> open(String greeting) throws IOException {
    String[] ticketAndLink = greeting.split(" ", 2);
    Optional<ScreenTickets.Admit> admit = tickets.redeem(Secret.of(ticketAndLink[0]));
    if (admit.isPresent()) {
      return Optional.of(admit.get().connect(this));
    }
    if (peers == null || ticketAndLink.length == 1) {
      return Optional.empty();
    }
    Optional<PeerForwarder> toOwner = peers.forward(Secret.of(ticketAndLink[1]), "screen", session);
    toOwner.ifPresent(conduit -> conduit.send(greeting));
    return toOwner.map(Forwarded::new);
  }

  private record Forwarded(PeerForwarder toOwner) implements VncScreen.Connection {
    @Override
    public void receive(ByteBuffer bytes) {
      toOwner.send(bytes);
    }

    @Override
    public void close() {
      toOwner.close();
    }
  }

  @Override
  public void onWebSocketBinary(ByteBuffer bytes, Callback callback) {
    VncScreen.Connection open = connection;
    if (open == null) {
      refuse();
    } else {
      open.receive(bytes);
    }
    callback.succeed();
  }

  @Override
  public void onWebSocketError(Throwable cause) {
    gone();
  }

  @Override
  public void onWebSocketClose(int status, String reason, Callback callback) {
    gone();
    callback.succeed();
  }

  @Override
  public void send(ByteBuffer bytes) throws IOException {
    try {
      Callback.Completable.with(sent -> session.sendBinary(bytes, sent))
          .orTimeout(1, TimeUnit.MINUTES)
          .join();
    } catch (CompletionException e) {
      throw new IOException("The viewer has gone", e);
    }
  }

  @Override
  public void ended() {
    session.disconnect();
  }

  private void refuse() {
    disconnect();
    session.close(StatusCode.POLICY_VIOLATION, "no ticket", Callback.NOOP);
  }

  private void gone() {
    all.remove(this);
    disconnect();
  }

  private void disconnect() {
    VncScreen.Connection open = connection;
    if (open != null) {
      open.close();
    }
  }
}
