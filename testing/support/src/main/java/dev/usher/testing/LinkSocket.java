package dev.usher.testing;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Plays the person by speaking the takeover page's protocol, for a test that needs no second
 * browser. {@link TestPerson} uses the page itself.
 */
public final class LinkSocket implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static final long DEADLINE_SECONDS = 60;

  private final List<JsonNode> received = new ArrayList<>();
  private final CompletableFuture<Integer> closed = new CompletableFuture<>();
  private final WebSocket socket;

  /** Connects to the gateway of a link as a page of some origin, and says nothing yet. */
  public LinkSocket(String link, String origin) {
    URI url = URI.create(link.replaceFirst("^http", "ws").replaceFirst("#.*", "") + "/socket");
    socket =
        HTTP.newWebSocketBuilder().header("Origin", origin).buildAsync(url, new Inbox()).join();
  }

  /** Opens a link as its page would. */
  public static LinkSocket open(String link) {
    URI url = URI.create(link);
    return new LinkSocket(link, url.getScheme() + "://" + url.getAuthority())
        .send(Map.of("type", "hello", "token", url.getFragment()));
  }

  /** Takes over, and waits until it has control. */
  public LinkSocket takeOver() {
    send(Map.of("type", "takeOver"));
    await("Standing", standing -> standing.path("control").asText().equals("you"));
    return this;
  }

  /** Fills the field that has some text in its label, once the page shows one. */
  public LinkSocket fill(String label, String value) {
    JsonNode form = await("Form", message -> field(message, label) != null);
    Map<String, Object> entry = Map.of("id", String.valueOf(field(form, label)), "value", value);
    return send(Map.of("type", "fill", "entries", List.of(entry)));
  }

  public LinkSocket type(String text) {
    return send(Map.of("type", "text", "text", text));
  }

  public LinkSocket pressEnter() {
    for (String action : List.of("down", "up")) {
      send(
          JSON.createObjectNode()
              .put("type", "key")
              .put("action", action)
              .put("key", "Enter")
              .put("code", "Enter")
              .put("keyCode", 13)
              .put("modifiers", 0));
    }
    return this;
  }

  /** Hands back, and waits for the handoff to end. Input that has not yet landed may be lost. */
  public void handBack() {
    send(Map.of("type", "handBack")).await("Finished");
  }

  /** Hands back with the box that keeps the login ticked. */
  public void handBackWithLogin() {
    send(Map.of("type", "handBack", "keepLogin", true)).await("Finished");
  }

  public void decline() {
    send(Map.of("type", "decline")).await("Finished");
  }

  /** Sends a value as JSON, or a string as it is. */
  public synchronized LinkSocket send(Object message) {
    socket
        .sendText(
            message instanceof String text ? text : JSON.valueToTree(message).toString(), true)
        .join();
    return this;
  }

  public synchronized LinkSocket sendBytes(byte[] bytes) {
    socket.sendBinary(ByteBuffer.wrap(bytes), true).join();
    return this;
  }

  /**
   * Every message so far. A picture is {@code {type: "Picture", width}}, and is not acknowledged.
   */
  public List<JsonNode> received(String type) {
    synchronized (received) {
      return received.stream().filter(each -> each.path("type").asText().equals(type)).toList();
    }
  }

  public JsonNode await(String type) {
    return await(type, message -> true);
  }

  /** Waits until the newest message of a type passes a test. */
  public JsonNode await(String type, Predicate<JsonNode> test) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(DEADLINE_SECONDS);
    synchronized (received) {
      while (true) {
        List<JsonNode> all = received(type);
        if (!all.isEmpty() && test.test(all.get(all.size() - 1))) {
          return all.get(all.size() - 1);
        }
        if (closed.isDone() || System.nanoTime() - deadline > 0) {
          throw new AssertionError("No such " + type + " came. The gateway sent " + received);
        }
        try {
          received.wait(100);
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          throw new AssertionError(e);
        }
      }
    }
  }

  /** Waits for the gateway to close the socket, and returns the status. */
  public int awaitClose() {
    return closed.orTimeout(DEADLINE_SECONDS, TimeUnit.SECONDS).join();
  }

  /** Drops the connection without a word. */
  @Override
  public void close() {
    socket.abort();
  }

  private static @Nullable String field(JsonNode form, String label) {
    for (JsonNode field : form.path("fields")) {
      if (field.path("label").asText().contains(label)) {
        return field.path("id").asText();
      }
    }
    return null;
  }

  private final class Inbox implements WebSocket.Listener {
    private final StringBuilder text = new StringBuilder();
    private boolean inPicture;

    @Override
    public void onOpen(WebSocket opened) {
      opened.request(Long.MAX_VALUE);
    }

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
      text.append(part);
      if (!last) {
        return null;
      }
      JsonNode message = parse(text.toString());
      text.setLength(0);
      add(message);
      return message.path("type").asText().equals("Beat")
          ? CompletableFuture.runAsync(() -> send(Map.of("type", "beat")))
          : null;
    }

    @Override
    public @Nullable CompletionStage<?> onBinary(WebSocket from, ByteBuffer part, boolean last) {
      if (!inPicture) {
        add(JSON.createObjectNode().put("type", "Picture").put("width", part.getInt()));
      }
      inPicture = !last;
      return null;
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket from, int status, String reason) {
      closed.complete(status);
      return null;
    }

    @Override
    public void onError(WebSocket from, Throwable error) {
      closed.complete(1006);
    }

    private void add(JsonNode message) {
      synchronized (received) {
        received.add(message);
        received.notifyAll();
      }
    }

    private static JsonNode parse(String json) {
      try {
        return JSON.readTree(json);
      } catch (JsonProcessingException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
