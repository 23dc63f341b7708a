package dev.usher.session.internal.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.UsherException;
import dev.usher.internal.Threads;
import dev.usher.net.Origin;
import dev.usher.net.ProxyServer;
import dev.usher.secret.Secret;
import dev.usher.token.internal.network.NetworkFaults;
import dev.usher.token.internal.network.ProxyChoice;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/**
 * A proxy on loopback that does one context's TLS for it.
 *
 * <p>Chromium trusts a CA only for a whole profile. Playwright's client certificates turn off the
 * checks for every other site. So the context accepts any certificate, and reaches nothing but this
 * relay, which checks the real certificate of every host before it passes a byte.
 */
final class TlsRelay implements AutoCloseable {
  private static final int TLS_HANDSHAKE = 0x16;

  private final Uplink uplink;
  private final ServerSocket listener;
  private final ProxyServer address;
  private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("tls-relay"));
  private final Set<Socket> browsers = ConcurrentHashMap.newKeySet();
  private volatile @Nullable String lastFault;
  private volatile boolean reached;

  /**
   * It asks for a password if it lends a secret, which other users of the machine must not borrow.
   */
  TlsRelay(Uplink uplink) {
    this.uplink = uplink;
    try {
      listener = new ServerSocket(0, 200, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    ProxyServer open = ProxyServer.of("http://127.0.0.1:" + listener.getLocalPort());
    address =
        uplink.lendsSecret()
            ? open.withCredentials("usher", Secret.of(UUID.randomUUID().toString()))
            : open;
    threads.execute(this::accept);
  }

  ProxyServer address() {
    return address;
  }

  /** Why the latest connection that failed did so. */
  Optional<String> fault() {
    return reached
        ? Optional.ofNullable(lastFault)
        : Optional.of("the env's CA or client certificate needs a browser on this machine.");
  }

  private void accept() {
    try {
      while (true) {
        Socket browser = listener.accept();
        reached = true;
        browsers.add(browser);
        threads.execute(() -> serve(browser));
      }
    } catch (IOException | RejectedExecutionException closed) {
      close();
    }
  }

  private void serve(Socket browser) {
    try (browser) {
      browser.setTcpNoDelay(true);
      browser.setSoTimeout(Uplink.PATIENCE_MILLIS);
      HttpHead head = HttpHead.read(browser.getInputStream());
      boolean tunnels = head.word(0).equals("CONNECT");
      Optional<Origin> origin = Origin.parse((tunnels ? "https://" : "") + head.word(1));
      if (!isAdmitted(head)) {
        new HttpHead(
                "HTTP/1.1 407 Proxy Authentication Required",
                List.of(
                    "Proxy-Authenticate: Basic realm=usher",
                    "Content-Length: 0",
                    "Connection: close"))
            .write(browser.getOutputStream());
      } else if (origin.isPresent() && tunnels) {
        tunnel(browser, origin.get());
      } else if (origin.filter(it -> it.scheme().equals("http")).isPresent()) {
        forward(browser, origin.get(), head);
      }
    } catch (IOException | UncheckedIOException | RejectedExecutionException ended) {
      // The browser sees the connection close. If the server was at fault, that is on record.
    } finally {
      browsers.remove(browser);
    }
  }

  private boolean isAdmitted(HttpHead head) {
    byte[] given = head.header("Proxy-Authorization").orElse("").getBytes(UTF_8);
    return ProxyChoice.authorization(address)
        .map(wanted -> MessageDigest.isEqual(wanted.reveal().getBytes(UTF_8), given))
        .orElse(true);
  }

  private void forward(Socket browser, Origin origin, HttpHead head) throws IOException {
    try (Socket server = noting(origin, () -> uplink.send(origin, head))) {
      server.setSoTimeout(0);
      threads.execute(() -> copy(browser, server));
      HttpHead answer = HttpHead.read(server.getInputStream());
      while (answer.word(1).startsWith("1")) {
        answer = HttpHead.read(server.getInputStream());
      }
      // Otherwise the browser would send another site's request down the same connection.
      answer
          .without("Proxy-Connection")
          .with("Connection", "close")
          .write(browser.getOutputStream());
      copy(server, browser);
    }
  }

  private void tunnel(Socket browser, Origin origin) throws IOException {
    try (Socket server = noting(origin, () -> uplink.tunnel(origin))) {
      new HttpHead("HTTP/1.1 200 OK", List.of()).write(browser.getOutputStream());
      int first = browser.getInputStream().read();
      if (first == TLS_HANDSHAKE) {
        relayTls(browser, server, origin);
      } else if (first >= 0) {
        // A ws: URL.
        server.getOutputStream().write(first);
        join(browser, server, origin);
      }
    }
  }

  /** The server is asked in the middle of the browser's handshake, so that both agree on HTTP/2. */
  private void relayTls(Socket browser, Socket server, Origin origin) throws IOException {
    AtomicReference<@Nullable SSLSocket> checked = new AtomicReference<>();
    var taken = new ByteArrayInputStream(new byte[] {TLS_HANDSHAKE});
    try (SSLSocket inner =
        (SSLSocket) RelayCertificate.SOCKETS.createSocket(browser, taken, true)) {
      inner.setHandshakeApplicationProtocolSelector(
          (socket, offered) -> {
            try {
              SSLSocket outer = checked.get();
              if (outer == null) {
                outer = noting(origin, () -> uplink.secure(server, origin, offered));
                checked.set(outer);
              }
              return outer.getApplicationProtocol();
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
      inner.startHandshake();
      SSLSocket outer = checked.get();
      join(
          inner,
          outer != null ? outer : noting(origin, () -> uplink.secure(server, origin, List.of())),
          origin);
    }
  }

  private void join(Socket browser, Socket server, Origin origin) throws IOException {
    server.setSoTimeout(0);
    threads.execute(() -> copy(browser, server));
    try {
      server.getInputStream().transferTo(browser.getOutputStream());
    } catch (SSLHandshakeException refusedOurCertificate) {
      // In TLS 1.3, a server says so only after the handshake.
      lastFault = origin + ": " + NetworkFaults.explain(refusedOurCertificate);
    }
  }

  private static void copy(Socket from, Socket to) {
    try (to) {
      from.setSoTimeout(0);
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException ended) {
      // Closing one side ends the copy in the other direction.
    }
  }

  private interface Connecting<T> {
    T connect() throws IOException;
  }

  private <T> T noting(Origin origin, Connecting<T> step) throws IOException {
    try {
      return step.connect();
    } catch (IOException e) {
      lastFault = origin + ": " + NetworkFaults.explain(e);
      throw e;
    } catch (UsherException e) {
      lastFault = e.getMessage();
      throw new IOException(e);
    }
  }

  @Override
  public void close() {
    threads.shutdown();
    quietly(listener);
    browsers.forEach(TlsRelay::quietly);
  }

  private static void quietly(Closeable socket) {
    try {
      socket.close();
    } catch (IOException alreadyGone) {
      // Nothing is left to release.
    }
  }
}
