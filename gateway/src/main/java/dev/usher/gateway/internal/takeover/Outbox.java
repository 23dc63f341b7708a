package dev.usher.gateway.internal.takeover;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.internal.admission.LeaseStatus;
import dev.usher.handoff.internal.admission.Viewer;
import dev.usher.handoff.internal.admission.ViewerRefusal;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.secret.Secret;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.eclipse.jetty.util.IteratingCallback;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.jspecify.annotations.Nullable;

/**
 * What is yet to be sent to one page. It keeps only the newest message of each kind, so a slow
 * phone costs bounded memory and skips to the present.
 */
final class Outbox extends IteratingCallback implements Viewer {
  private static final ObjectMapper JSON = new ObjectMapper();
  // More would queue in the network's buffers, where a newer picture cannot replace them.
  private static final int MAX_UNSEEN_PICTURES = 2;

  private final Session session;
  private final Map<Class<?>, Consumer<Callback>> waiting = new LinkedHashMap<>();
  private int unseenPictures;
  private boolean closing;

  Outbox(Session session) {
    this.session = session;
  }

  @Override
  public void show(ViewUpdate sight, Duration age) {
    if (sight instanceof ViewUpdate.Picture picture) {
      long takenAt = System.nanoTime() - age.toNanos();
      put(ViewUpdate.Picture.class, done -> session.sendBinary(encode(picture, takenAt), done));
    } else {
      ObjectNode message = message(sight.getClass().getSimpleName());
      message.setAll(JSON.<ObjectNode>valueToTree(sight));
      put(sight instanceof ViewUpdate.Prompt ? ViewUpdate.Prompt.class : sight.getClass(), message);
    }
  }

  @Override
  public void update(LeaseStatus standing) {
    put(
        LeaseStatus.class,
        message("Standing")
            .put("control", lower(standing.control()))
            .put("instructions", standing.instructions())
            .put("keepsLogin", standing.keepsLogin())
            .put("mayControl", standing.mayControl())
            .put("timeLeft", standing.timeLeft().toMillis())
            .put("idleTimeout", standing.idleTimeout().toMillis())
            .put("ticket", standing.ticket() == null ? null : standing.ticket().reveal()));
  }

  @Override
  public void finish(HandoffStatus outcome, boolean pageKept) {
    farewell(message("Finished").put("outcome", lower(outcome)).put("pageKept", pageKept));
  }

  @Override
  public void dismiss() {
    refuse(ViewerRefusal.UNKNOWN);
  }

  void refuse(ViewerRefusal refusal) {
    farewell(message("Refused").put("reason", lower(refusal)));
  }

  void desktop(String bot, boolean withheld) {
    put(ViewUpdate.Desktop.class, message("Desktop").put("bot", bot).put("withheld", withheld));
  }

  void screenTicket(Secret ticket) {
    put(Secret.class, message("ScreenTicket").put("ticket", ticket.reveal()));
  }

  /** Says that the page's messages have arrived, up to the one with this number. */
  void receipt(int serial) {
    put(Incoming.class, message("Receipt").put("serial", serial));
  }

  void beat() {
    put(Outbox.class, message("Beat"));
  }

  void pictureSeen() {
    synchronized (waiting) {
      unseenPictures = Math.max(0, unseenPictures - 1);
    }
    iterate();
  }

  void close(int status, String reason) {
    last(done -> session.close(status, reason, done));
  }

  boolean isClosing() {
    synchronized (waiting) {
      return closing;
    }
  }

  @Override
  protected Action process() {
    Consumer<Callback> write = next();
    if (write == null) {
      return Action.IDLE;
    }
    write.accept(Callback.from(this::succeeded, this::failed));
    return Action.SCHEDULED;
  }

  private @Nullable Consumer<Callback> next() {
    synchronized (waiting) {
      if (waiting.containsKey(ViewUpdate.Picture.class)) {
        // A pulse would vouch for a picture that the page does not have yet.
        waiting.remove(ViewUpdate.Pulse.class);
      }
      for (Class<?> kind : List.copyOf(waiting.keySet())) {
        if (kind != ViewUpdate.Picture.class) {
          return waiting.remove(kind);
        }
        if (unseenPictures < MAX_UNSEEN_PICTURES) {
          unseenPictures++;
          return waiting.remove(kind);
        }
      }
      return null;
    }
  }

  private void farewell(ObjectNode message) {
    last(
        done ->
            session.sendText(
                message.toString(),
                Callback.from(() -> session.close(StatusCode.NORMAL, null, done), done::fail)));
  }

  private void last(Consumer<Callback> write) {
    synchronized (waiting) {
      if (!closing) {
        closing = true;
        waiting.clear();
        waiting.put(Outbox.class, write);
      }
    }
    iterate();
  }

  private void put(Class<?> kind, ObjectNode message) {
    put(kind, done -> session.sendText(message.toString(), done));
  }

  private void put(Class<?> kind, Consumer<Callback> write) {
    synchronized (waiting) {
      if (!closing) {
        waiting.put(kind, write);
      }
    }
    iterate();
  }

  /** Width, height and age in milliseconds as big-endian 32-bit integers, then the JPEG. */
  private static ByteBuffer encode(ViewUpdate.Picture picture, long takenAt) {
    long age = Duration.ofNanos(System.nanoTime() - takenAt).toMillis();
    return ByteBuffer.allocate(3 * Integer.BYTES + picture.jpeg().remaining())
        .putInt(picture.width())
        .putInt(picture.height())
        .putInt((int) Math.min(age, Integer.MAX_VALUE))
        .put(picture.jpeg().duplicate())
        .flip();
  }

  private static ObjectNode message(String type) {
    return JSON.createObjectNode().put("type", type);
  }

  private static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
