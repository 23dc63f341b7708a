package dev.usher.gateway.internal.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Lets a request on to the proxy only if its pairing may reach its target. */
final class Gate extends Handler.Wrapper {
  private static final String BASIC = "Basic ";

  private final Approvals approvals;
  private final AddressPolicy policy;
  private final Map<EndPoint, String> clients = new ConcurrentHashMap<>();

  Gate(Approvals approvals, AddressPolicy policy, Handler proxy) {
    super(proxy);
    this.approvals = approvals;
    this.policy = policy;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    Optional<Origin> target = Origin.parse("http://" + request.getHttpURI().getAuthority());
    String[] login = credentials(request);
    if (target.isPresent() && allows(login, target.get())) {
      // Only an approved connection is noted: any other could be cut before it has its refusal.
      clients.keySet().removeIf(client -> !client.isOpen());
      clients.put(request.getConnectionMetaData().getConnection().getEndPoint(), login[0]);
      // A revocation since the first check did not find the connection.
      if (allows(login, target.get())) {
        return policy.usable(target.get().host()).isEmpty()
            ? refuse(response, HttpStatus.FORBIDDEN_403, "That host is not public.", callback)
            : super.handle(request, response, callback);
      }
    }
    // Also for a good password and an unapproved host: Chrome offers the last password that worked
    // here, which may be another pairing's, and only a 407 makes it ask again.
    response.getHeaders().put(HttpHeader.PROXY_AUTHENTICATE, BASIC + "realm=\"Usher\"");
    return refuse(
        response,
        HttpStatus.PROXY_AUTHENTICATION_REQUIRED_407,
        "This proxy serves a pairing only the hosts that its person approved.",
        callback);
  }

  private boolean allows(String[] login, Origin target) {
    return login.length == 2 && approvals.allows(login[0], Secret.of(login[1]), target);
  }

  Set<String> pairings() {
    clients.keySet().removeIf(client -> !client.isOpen());
    return Set.copyOf(clients.values());
  }

  void disconnect(String pairing) {
    clients.forEach(
        (client, owner) -> {
          if (owner.equals(pairing)) {
            client.close();
          }
        });
  }

  private static String[] credentials(Request request) {
    String header = request.getHeaders().get(HttpHeader.PROXY_AUTHORIZATION);
    if (header == null || !header.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
      return new String[0];
    }
    try {
      byte[] pair = Base64.getDecoder().decode(header.substring(BASIC.length()).strip());
      return new String(pair, UTF_8).split(":", 2);
    } catch (IllegalArgumentException e) {
      return new String[0];
    }
  }

  private static boolean refuse(Response response, int status, String why, Callback callback) {
    response.setStatus(status);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/plain;charset=utf-8");
    Content.Sink.write(response, true, why, callback);
    return true;
  }
}
