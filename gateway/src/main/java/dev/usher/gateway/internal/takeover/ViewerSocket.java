package dev.usher.gateway.internal.takeover;

import dev.usher.gateway.internal.Allowance;
import dev.usher.handoff.internal.admission.Admission;
import dev.usher.handoff.internal.admission.LinkAdmitter;
import dev.usher.handoff.internal.admission.UsedLink;
import dev.usher.handoff.internal.admission.ViewerRefusal;
import dev.usher.handoff.internal.admission.ViewerSeat;
import dev.usher.secret.Secret;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One page's socket. Its first message must open a door; the rest go to the seat behind it. */
@SuppressWarnings("NullAway.Init") // Jetty calls onWebSocketOpen before anything else.
public final class ViewerSocket implements Session.Listener.AutoDemanding {
  private static final Logger LOG = LoggerFactory.getLogger(ViewerSocket.class);
  private static final int MAX_MESSAGE_BYTES = 256 * 1024;
  private static final int MESSAGE_BURST = 2000;
  private static final int MESSAGES_PER_SECOND = 300;
  private static final int BEATS_TO_SAY_HELLO = 3;
  private static final int BEATS_OF_SILENCE = 6;

  private final LinkAdmitter door;
  private final ScreenTickets tickets;
  private final @Nullable Peers peers;
  private final Set<ViewerSocket> open;
  private final Executor executor;
  private final Allowance messages =
      new Allowance(MESSAGE_BURST, MESSAGES_PER_SECOND, System::nanoTime);
  private final Uploads uploads = new Uploads();
  private final AtomicInteger silentBeats = new AtomicInteger();
  private final CompletableFuture<ViewerSeat> seated = new CompletableFuture<>();
  private Session session;
  private Outbox outbox;
  private DesktopViewer viewer;
  private volatile @Nullable PeerForwarder conduit;

  ViewerSocket(
      LinkAdmitter door,
      ScreenTickets tickets,
      @Nullable Peers peers,
      Set<ViewerSocket> open,
      Executor executor) {
    this.door = door;
    this.tickets = tickets;
    this.peers = peers;
    this.open = open;
    this.executor = executor;
  }

  @Override
  public void onWebSocketOpen(Session session) {
    this.session = session;
    this.outbox = new Outbox(session);
    this.viewer = new DesktopViewer(outbox);
    session.setMaxTextMessageSize(MAX_MESSAGE_BYTES);
    session.setMaxBinaryMessageSize(MAX_MESSAGE_BYTES);
    open.add(this);
  }

  @Override
  public void onWebSocketText(String text) {
    PeerForwarder toOwner = conduit;
    receive(toOwner == null ? () -> act(Incoming.parse(text), text) : () -> toOwner.send(text));
  }

  @Override
  public void onWebSocketBinary(ByteBuffer chunk, Callback callback) {
    receive(
        () -> {
          PeerForwarder toOwner = conduit;
          if (toOwner != null) {
            toOwner.send(chunk);
          } else if (seat().holds()) {
            uploads.append(chunk);
          }
        });
    callback.succeed();
  }

  @Override
  public void onWebSocketError(Throwable cause) {
    // A cause may quote what the person sent.
    LOG.debug("A viewer's socket failed with {}", cause.getClass().getName());
    ended();
  }

  @Override
  public void onWebSocketClose(int status, String reason, Callback callback) {
    ended();
    callback.succeed();
  }

  /** Jetty's idle timeout cannot find a dead phone, because our own writes reset it. */
  void beat() {
    boolean admitted = seated.isDone() || conduit != null;
    if (silentBeats.incrementAndGet() > (admitted ? BEATS_OF_SILENCE : BEATS_TO_SAY_HELLO)) {
      session.disconnect();
      ended();
    } else if (seated.isDone()) {
      outbox.beat();
    }
  }

  private void receive(Runnable action) {
    if (outbox.isClosing()) {
      return;
    }
    silentBeats.set(0);
    try {
      if (!messages.take()) {
        throw new BadViewerMessage("too many messages");
      }
      action.run();
    } catch (BadViewerMessage e) {
      outbox.close(StatusCode.POLICY_VIOLATION, e.reason());
      ended();
    }
  }

  private void act(Incoming message, String text) {
    if (!seated.isDone()) {
      Admission admission = door.enter(message.credentials(), viewer);
      if (admission instanceof ViewerSeat seat) {
        seated.complete(seat);
      } else if (admission instanceof UsedLink used) {
        finish(used);
      } else if (admission == ViewerRefusal.UNKNOWN && peers != null) {
        forward(peers, message.credentials().token(), text);
      } else {
        outbox.refuse((ViewerRefusal) admission);
      }
      return;
    }
    ViewerSeat seat = seat();
    switch (message.type()) {
      case "beat" -> {}
      case "seen" -> outbox.pictureSeen();
      case "screen" -> outbox.screenTicket(tickets.issue(peer -> viewer.connect(seat, peer)));
      case "takeOver" -> seat.takeOver();
      case "handBack" -> {
        if (message.flag("keepLogin")) {
          seat.handBackWithLogin();
        } else {
          seat.handBack();
        }
      }
      case "decline" -> seat.decline();
      case "file" -> uploads.begin(message.text("name"), message.text("mimeType"));
      case "upload" -> seat.send(uploads.finish(message.text("id")));
      default -> seat.send(message.input());
    }
    message.serial().ifPresent(outbox::receipt);
  }

  private void forward(Peers others, Secret token, String hello) {
    try {
      PeerForwarder toOwner = others.forward(token, "socket", session).orElse(null);
      conduit = toOwner;
      if (toOwner == null) {
        others
            .recall(token)
            .ifPresentOrElse(this::finish, () -> outbox.refuse(ViewerRefusal.UNKNOWN));
      } else if (open.contains(this)) {
        toOwner.send(hello);
      } else {
        toOwner.close();
      }
    } catch (IOException e) {
      outbox.refuse(ViewerRefusal.UNAVAILABLE);
    }
  }

  private void finish(UsedLink used) {
    outbox.finish(used.outcome(), used.pageKept());
  }

  private ViewerSeat seat() {
    if (!seated.isDone()) {
      throw new BadViewerMessage("no hello");
    }
    return seated.join();
  }

  /** Leaves the seat, also one that is granted later, off whichever thread saw the end. */
  @SuppressWarnings("FutureReturnValueIgnored") // Leaving does not throw.
  private void ended() {
    if (open.remove(this)) {
      viewer.end();
      Optional.ofNullable(conduit).ifPresent(PeerForwarder::close);
      seated.thenAccept(this::leave);
    }
  }

  private void leave(ViewerSeat seat) {
    try {
      executor.execute(seat::leave);
    } catch (RejectedExecutionException stopping) {
      seat.leave();
    }
  }
}
