package dev.usher.bench.frame;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.usher.bench.measure.Work;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A WebSocket on which pictures of a page arrive, and which notes when each has arrived whole. */
abstract class Screen implements WebSocket.Listener, AutoCloseable {
  static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  private final BlockingQueue<Long> arrivals = new LinkedBlockingQueue<>();
  private final AtomicInteger pictures = new AtomicInteger();
  private final StringBuilder text = new StringBuilder();
  private @Nullable WebSocket socket;

  abstract void receive(JsonNode message);

  /** Sends a key's way {@code down} or {@code up}. */
  abstract void key(boolean down);

  final synchronized void connect(URI url, Map<String, String> headers) {
    WebSocket.Builder builder = HTTP.newWebSocketBuilder();
    headers.forEach(builder::header);
    socket = builder.buildAsync(url, this).join();
  }

  final synchronized void send(Map<String, Object> message) {
    Objects.requireNonNull(socket).sendText(JSON.valueToTree(message).toString(), true).join();
  }

  final void pictureArrived() {
    arrivals.add(System.nanoTime());
    pictures.incrementAndGet();
  }

  final int pictures() {
    return pictures.get();
  }

  /** The milliseconds from a key press on this socket to the next picture. */
  final double press() throws Exception {
    double took = untilPicture(() -> key(true));
    key(false);
    return took;
  }

  final double untilPicture(Work cause) throws Exception {
    // A fixed pause would fall into step with the browser's 60 frames a second.
    Thread.sleep(ThreadLocalRandom.current().nextInt(17));
    arrivals.clear();
    long start = System.nanoTime();
    cause.run();
    Long arrival = arrivals.poll(30, TimeUnit.SECONDS);
    if (arrival == null) {
      throw new IllegalStateException("No picture followed the key press.");
    }
    return (arrival - start) / 1e6;
  }

  @Override
  public final @Nullable CompletionStage<?> onText(
      WebSocket from, CharSequence part, boolean last) {
    text.append(part);
    if (last) {
      try {
        receive(JSON.readTree(text.toString()));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      text.setLength(0);
    }
    from.request(1);
    return null;
  }

  @Override
  public final synchronized void close() {
    Objects.requireNonNull(socket).abort();
  }
}
