package dev.usher.gateway.internal.takeover;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.usher.gateway.internal.Allowance;
import dev.usher.gateway.internal.WebServer;
import dev.usher.handoff.internal.admission.LinkAdmitter;
import dev.usher.net.Origin;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** Upgrades the takeover page's request to a socket, and keeps time for the open ones. */
public final class SocketEntrance extends Handler.Abstract {
  private static final Duration BEAT = Duration.ofSeconds(5);
  private static final int MAX_SOCKETS = 2000;
  private static final int OPEN_BURST = 100;
  private static final int OPENS_PER_SECOND = 10;

  private final WebServer server;
  private final LinkAdmitter door;
  private final @Nullable Peers peers;
  private final String origin;
  private final ScreenTickets tickets = new ScreenTickets(System::nanoTime);
  private final Set<ViewerSocket> sockets = ConcurrentHashMap.newKeySet();
  private final Set<ScreenSocket> screens = ConcurrentHashMap.newKeySet();
  private final LoadingCache<String, Allowance> opensByAddress =
      Caffeine.newBuilder()
          .maximumSize(10_000)
          .build(address -> new Allowance(OPEN_BURST, OPENS_PER_SECOND, System::nanoTime));

  public SocketEntrance(WebServer server, LinkAdmitter door, @Nullable Peers peers) {
    this.peers = peers;
    this.server = server;
    this.door = door;
    this.origin = Origin.of(server.publicUrl()).toString();
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    boolean screen = server.path(request).equals("/" + LinkAdmitter.PAGE + "/screen");
    if (!screen && !server.path(request).equals("/" + LinkAdmitter.PAGE + "/socket")) {
      return false;
    }
    if (!origin.equals(request.getHeaders().get(HttpHeader.ORIGIN))) {
      Response.writeError(request, response, callback, HttpStatus.FORBIDDEN_403);
    } else if (sockets.size() + screens.size() >= MAX_SOCKETS
        || !opensByAddress.get(Request.getRemoteAddr(request)).take()) {
      Response.writeError(request, response, callback, HttpStatus.TOO_MANY_REQUESTS_429);
    } else if (!upgrade(screen, request, response, callback)) {
      Response.writeError(request, response, callback, HttpStatus.UPGRADE_REQUIRED_426);
    }
    return true;
  }

  private boolean upgrade(boolean screen, Request request, Response response, Callback callback) {
    Peers others = request.getHeaders().contains(Peers.FORWARDED) ? null : peers;
    return server
        .webSockets()
        .upgrade(
            (upgrade, reply, done) -> {
              // Pictures do not compress, and compressing secrets beside page text leaks them.
              reply.setExtensions(List.of());
              return screen
                  ? new ScreenSocket(tickets, others, screens)
                  : new ViewerSocket(door, tickets, others, sockets, getServer().getThreadPool());
            },
            request,
            response,
            callback);
  }

  @Override
  protected void doStart() throws Exception {
    super.doStart();
    keepTime();
  }

  private void keepTime() {
    if (isRunning()) {
      getServer().getScheduler().schedule(this::keepTime, BEAT);
      beat();
    }
  }

  void beat() {
    sockets.forEach(ViewerSocket::beat);
    screens.forEach(ScreenSocket::beat);
  }
}
