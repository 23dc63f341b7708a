package dev.usher.gateway.internal.relay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.UsherException;
import dev.usher.secret.Secret;
import dev.usher.share.internal.channel.BadMessage;
import dev.usher.share.internal.channel.Parcel;
import dev.usher.share.internal.channel.WireFormat;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.Executor;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.jspecify.annotations.Nullable;

/**
 * The extension's socket. Its first message is its token, since a browser cannot put one in a
 * header. It is then sent one parcel at a time, each once the last has been acknowledged.
 */
public final class RelaySocket implements Session.Listener.AutoDemanding {
  private static final int MAX_INCOMING = 256;
  private static final int MAX_UNSENT = 16;
  private static final Duration IDLE = Duration.ofSeconds(70);

  /** A refusal closes the socket with this plus its HTTP status. */
  private static final int REFUSED = 4000;

  private final Relay relay;
  private final Runnable bell;
  private @Nullable Session session;
  private @Nullable Secret token;
  private @Nullable String pairing;
  private @Nullable String unacknowledged;

  RelaySocket(Relay relay, Executor executor) {
    this.relay = relay;
    bell = () -> executor.execute(() -> step(null));
  }

  @Override
  public synchronized void onWebSocketOpen(Session opened) {
    session = opened;
    opened.setMaxTextMessageSize(MAX_INCOMING);
    opened.setMaxBinaryMessageSize(MAX_INCOMING);
    opened.setMaxOutgoingFrames(MAX_UNSENT);
    opened.setIdleTimeout(IDLE);
  }

  @Override
  public void onWebSocketText(String text) {
    step(text);
  }

  @Override
  public void onWebSocketBinary(ByteBuffer payload, Callback callback) {
    callback.fail(new BadMessage("it is not text"));
  }

  @Override
  public void onWebSocketError(Throwable cause) {
    // A dropped connection is routine: the extension reconnects, and the queue has lost nothing.
  }

  @Override
  public synchronized void onWebSocketClose(int status, String reason, Callback callback) {
    session = null;
    if (pairing != null) {
      relay.bells().remove(pairing, bell);
    }
    callback.succeed();
  }

  /** Takes in a message, if there is one, then sends whatever is due. */
  private synchronized void step(@Nullable String text) {
    Session open = session;
    if (open == null) {
      return;
    }
    try {
      JsonNode message = text == null ? WireFormat.object() : WireFormat.parse(text);
      if (token == null) {
        token = Secret.of(message.path("token").asText());
        pairing = relay.member(token).pairing();
        relay.bells().add(pairing, bell);
      }
      Member member = relay.member(token);
      if (message.has("ack")) {
        relay.acknowledge(member, WireFormat.field(message, "ack", WireFormat.ID));
        unacknowledged = null;
      } else if (text != null) {
        open.sendText("{}", Callback.NOOP);
      }
      if (unacknowledged == null) {
        relay.next(member).ifPresent(parcel -> deliver(open, parcel));
      }
    } catch (RelayRefusal e) {
      open.close(REFUSED + e.status(), e.getMessage(), Callback.NOOP);
    } catch (BadMessage e) {
      open.close(StatusCode.BAD_DATA, e.getMessage(), Callback.NOOP);
    } catch (UsherException e) {
      open.close(StatusCode.TRY_AGAIN_LATER, e.code().toString(), Callback.NOOP);
    }
  }

  private void deliver(Session open, Parcel parcel) {
    unacknowledged = parcel.id();
    String json = WireFormat.object().put("id", parcel.id()).put("body", parcel.body()).toString();
    open.sendText(json, Callback.from(() -> {}, failure -> open.disconnect()));
  }
}
