package dev.usher.examples.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.usher.internal.Resources;
import dev.usher.internal.Threads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A single-page shop on a loopback port. Its login takes a password, then a one-time code, and
 * answers with a JWT that the page keeps in localStorage.
 *
 * <p>The users are {@code alice}, who has TOTP, and {@code bob}, who does not. Their credentials
 * are in the adapter that {@link #writeAdapter} writes.
 */
public final class DemoSite implements AutoCloseable {
  private static final int USUAL_PORT = 8700;
  private static final Map<String, String> ASSETS =
      Map.of("/shop.js", "text/javascript", "/shop.css", "text/css", "/icon.svg", "image/svg+xml");

  private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("demo"));
  private final DemoLogins logins = new DemoLogins();
  private final ShopApi api = new ShopApi(logins);
  private final HttpServer server;

  private DemoSite(int port) throws IOException {
    // Without it, each answer waits 40 ms for a delayed ACK.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    server = HttpServer.create(new InetSocketAddress(loopback, port), 200);
    server.createContext("/", this::serve);
    server.setExecutor(threads);
    server.start();
  }

  /** Starts the shop on a free port. */
  public static DemoSite start() {
    return start(0);
  }

  /** Starts the shop on a port. */
  public static DemoSite start(int port) {
    try {
      return new DemoSite(port);
    } catch (IOException e) {
      throw new UncheckedIOException("The demo site cannot listen on port " + port, e);
    }
  }

  /** The shop's origin, with no trailing slash. */
  public String url() {
    return origin(server.getAddress().getPort());
  }

  /** Writes this shop's {@code usher.yaml} into a folder, and returns it. Its env is staging. */
  public Path writeAdapter(Path folder) {
    String adapter = Resources.text(DemoSite.class, "usher.yaml");
    try {
      return Files.writeString(
          folder.resolve("usher.yaml"), adapter.replace(origin(USUAL_PORT), url()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** How many tokens the shop has issued. */
  public int logins() {
    return logins.issued();
  }

  /** How many wrong passwords and codes the shop has been sent. */
  public int refusals() {
    return logins.refused();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private static String origin(int port) {
    return "http://127.0.0.1:" + port;
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      String assetType = ASSETS.get(path);
      if (path.startsWith("/api/")) {
        ShopApi.Answer answer = api.answer(exchange);
        send(exchange, answer.status(), "application/json", answer.body().toString());
      } else if (assetType != null) {
        send(exchange, 200, assetType, Resources.text(DemoSite.class, path.substring(1)));
      } else {
        send(exchange, 200, "text/html", Resources.text(DemoSite.class, "index.html"));
      }
    }
  }

  private static void send(HttpExchange exchange, int status, String type, String body)
      throws IOException {
    byte[] bytes = body.getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
    exchange.sendResponseHeaders(status, bytes.length);
    exchange.getResponseBody().write(bytes);
  }
}
