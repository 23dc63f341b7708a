package dev.usher.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** A web server on a free loopback port, whose paths a test fills in and may replace. */
public final class TestSite implements AutoCloseable {
  static {
    // Without it, each answer waits 40 ms for a delayed ACK.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  private final Map<String, HttpHandler> handlers = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  public TestSite() {
    this(null, false);
  }

  /** Serves https if it is given a context. */
  public TestSite(@Nullable SSLContext tls, boolean needsClientCertificate) {
    InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    try {
      server = tls == null ? HttpServer.create(address, 200) : HttpsServer.create(address, 200);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (tls != null) {
      ((HttpsServer) server)
          .setHttpsConfigurator(
              new HttpsConfigurator(tls) {
                @Override
                public void configure(HttpsParameters parameters) {
                  SSLParameters settings = tls.getDefaultSSLParameters();
                  settings.setNeedClientAuth(needsClientCertificate);
                  parameters.setSSLParameters(settings);
                }
              });
    }
    // The full browser asks for it, and would log a 404 to the page's console.
    on("/favicon.ico", exchange -> reply(exchange, 204, "image/x-icon", ""));
    server.createContext("/", this::serve);
    server.setExecutor(threads);
    server.start();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      handlers
          .getOrDefault(
              exchange.getRequestURI().getPath(),
              missing -> reply(missing, 404, "text/plain", "No such page"))
          .handle(exchange);
    }
  }

  /** Serves exactly this path with a handler. */
  public TestSite on(String path, HttpHandler handler) {
    handlers.put(path, handler);
    return this;
  }

  /** Serves exactly this path with fixed HTML. */
  public TestSite page(String path, String html) {
    return on(path, exchange -> reply(exchange, 200, "text/html", html));
  }

  /** Sends a whole answer. Set any other headers first. */
  public static void reply(HttpExchange exchange, int status, String type, String body)
      throws IOException {
    byte[] bytes = body.getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
    exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
    exchange.getResponseBody().write(bytes);
  }

  public int port() {
    return server.getAddress().getPort();
  }

  /** The site's origin, with no trailing slash. */
  public String url() {
    return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:" + port();
  }

  public String url(String path) {
    return url() + path;
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
