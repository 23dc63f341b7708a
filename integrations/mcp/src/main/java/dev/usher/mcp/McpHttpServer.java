package dev.usher.mcp;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.tools.UsherTools;
import java.net.URI;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;

/**
 * Serves a tool set over MCP's Streamable HTTP. A bearer token says which caller a request is from,
 * and a caller sees only its own sessions, on whichever connection it opened them.
 *
 * <pre>{@code
 * McpHttpServer server = McpHttpServer.builder(tools).caller("ci", token).port(8750).start();
 * }</pre>
 *
 * <p>It speaks plain HTTP, so off loopback it belongs behind a reverse proxy with TLS.
 */
public final class McpHttpServer implements AutoCloseable {
  private static final int MAX_THREADS = 200;

  private final ToolService service;
  private final Set<String> callers;
  private final Server jetty;
  private final URI url;

  private McpHttpServer(Builder from) {
    service = new ToolService(from.tools);
    callers = Set.copyOf(from.callers.values());
    QueuedThreadPool threads = new QueuedThreadPool(MAX_THREADS, 2);
    threads.setName("usher-mcp-http");
    threads.setDaemon(true);
    jetty = new Server(threads, new ScheduledExecutorScheduler("usher-mcp-timer", true), null);
    HttpConfiguration quiet = new HttpConfiguration();
    quiet.setSendServerVersion(false);
    ServerConnector socket = new ServerConnector(jetty, 1, 1, new HttpConnectionFactory(quiet));
    socket.setHost(from.address);
    socket.setPort(from.port);
    jetty.addConnector(socket);
    jetty.setHandler(new McpEndpoint(service, Map.copyOf(from.callers), Set.copyOf(from.origins)));
    try {
      jetty.start();
    } catch (Exception e) {
      LifeCycle.stop(jetty);
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "The MCP server cannot listen on %s port %d. Choose another port, or stop what uses it."
              .formatted(from.address, from.port),
          e);
    }
    String host = HostPort.normalizeHost(from.address);
    url = URI.create("http://" + host + ":" + socket.getLocalPort() + McpEndpoint.PATH);
  }

  /** Starts building a server for a tool set. */
  public static Builder builder(UsherTools tools) {
    return new Builder(tools);
  }

  /** The endpoint to give a client. */
  public URI url() {
    return url;
  }

  /** Stops every call, closes every caller's sessions, and stops listening. */
  @Override
  public void close() {
    try {
      LifeCycle.stop(jetty);
    } finally {
      service.close(callers);
    }
  }

  /** Collects settings. A wrong one fails with {@code invalid_config}. */
  public static final class Builder {
    private static final int HIGHEST_PORT = 65_535;

    private final UsherTools tools;
    private final Map<Secret, String> callers = new HashMap<>();
    private final Set<Origin> origins = new HashSet<>();
    private String address = "127.0.0.1";
    private int port;

    private Builder(UsherTools tools) {
      this.tools = tools;
    }

    /**
     * Lets in whoever sends this bearer token, as this caller. A caller may have several tokens.
     *
     * @param token at least 16 characters, such as the output of {@code openssl rand -hex 24}
     */
    public Builder caller(String name, Secret token) {
      check(!name.isBlank(), "A caller's name is empty.");
      check(
          token.reveal().matches("[!-~]{16,}"),
          "The token of " + name + " needs at least 16 ASCII characters, and no space.");
      String other = callers.putIfAbsent(token, name);
      check(other == null || other.equals(name), name + " and " + other + " have the same token.");
      return this;
    }

    /** Sets the port. The default, 0, picks a free one. */
    public Builder port(int port) {
      check(port >= 0 && port <= HIGHEST_PORT, "A port is from 0 to 65535, not " + port + ".");
      this.port = port;
      return this;
    }

    /** Sets the address to listen on. The default is {@code 127.0.0.1}. */
    public Builder bindAddress(String address) {
      check(!address.isBlank(), "The address to listen on is empty.");
      this.address = address;
      return this;
    }

    /** Lets a client that runs in a web page of this origin call. By default none may. */
    public Builder allowOrigin(Origin origin) {
      origins.add(origin);
      return this;
    }

    /** Starts listening. */
    public McpHttpServer start() {
      check(!callers.isEmpty(), "An MCP server on HTTP needs at least one caller with a token.");
      return new McpHttpServer(this);
    }

    private static void check(boolean fine, String problem) {
      if (!fine) {
        throw new UsherException(ErrorCode.INVALID_CONFIG, problem);
      }
    }
  }
}
