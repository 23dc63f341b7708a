package dev.usher.gateway.internal.proxy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.channels.SocketChannel;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.handler.ConnectHandler;
import org.eclipse.jetty.util.IO;
import org.eclipse.jetty.util.Promise;

/** Serves CONNECT, which carries https and WebSockets, to an address that the policy permits. */
final class Tunnel extends ConnectHandler {
  private static final int CONNECT_TIMEOUT_MILLIS = 10_000;
  private static final int IDLE_TIMEOUT_MILLIS = 300_000;

  private final ProxySettings settings;

  Tunnel(ProxySettings settings, Handler others) {
    super(others);
    this.settings = settings;
    setIdleTimeout(IDLE_TIMEOUT_MILLIS);
  }

  @Override
  protected void connectToServer(
      Request request, String host, int port, Promise<SocketChannel> promise) {
    IOException failure = new UnknownHostException(host + " has no address that may be used");
    for (InetAddress address : settings.policy().usable(host)) {
      try {
        promise.succeeded(connect(new InetSocketAddress(address, port)));
        return;
      } catch (IOException e) {
        failure = e;
      }
    }
    promise.failed(failure);
  }

  private SocketChannel connect(InetSocketAddress target) throws IOException {
    SocketChannel channel = SocketChannel.open();
    try {
      channel.bind(new InetSocketAddress(settings.source(), 0));
      channel.socket().setTcpNoDelay(true);
      channel.socket().connect(target, CONNECT_TIMEOUT_MILLIS);
      channel.configureBlocking(false);
      return channel;
    } catch (IOException e) {
      IO.close(channel);
      throw e;
    }
  }
}
