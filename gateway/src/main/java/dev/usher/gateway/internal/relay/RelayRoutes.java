package dev.usher.gateway.internal.relay;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.github.benmanes.caffeine.cache.Ticker;
import dev.usher.gateway.internal.Allowance;
import dev.usher.gateway.internal.WebServer;
import dev.usher.internal.JsonNodes;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.share.internal.channel.BadMessage;
import dev.usher.share.internal.channel.Parcel;
import dev.usher.share.internal.channel.WireFormat;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** The relay's HTTP interface, which docs/share-protocol.md lists. */
public final class RelayRoutes extends Handler.Abstract {
  private static final String PREFIX = "/share/v1/";
  private static final String MESSAGES = "messages/";
  private static final int MAX_ORIGINS = 20;
  private static final int BURST = 100;
  private static final double SOCKETS_PER_SECOND = 5;
  private static final double OFFERS_PER_SECOND = 0.1;

  private final WebServer server;
  private final Relay relay;
  private final @Nullable Secret key;
  private final FailedAttempts codeGuesses = new FailedAttempts(Ticker.systemTicker());
  private final FailedAttempts keyGuesses = new FailedAttempts(Ticker.systemTicker());
  private final LoadingCache<String, Allowance> offers = perSource(OFFERS_PER_SECOND);
  private final LoadingCache<String, Allowance> sockets = perSource(SOCKETS_PER_SECOND);

  /** With a key, only an agent that knows it can begin a pairing. */
  public RelayRoutes(WebServer server, Relay relay, @Nullable Secret key) {
    this.server = server;
    this.relay = relay;
    this.key = key;
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    String path = server.path(request);
    if (!path.startsWith(PREFIX)) {
      return false;
    }
    RelayCall call = new RelayCall(request, response, callback);
    call.answer(() -> route(call, path.substring(PREFIX.length())));
    return true;
  }

  private void route(RelayCall call, String path) throws BadMessage, IOException {
    admit(call);
    String id = path.startsWith(MESSAGES) ? path.substring(MESSAGES.length()) : "";
    String resource = WireFormat.ID.matcher(id).matches() ? "message" : "/" + path;
    String method = call.request().getMethod();
    switch (method.equals("OPTIONS") ? method : method + " " + resource) {
      case "OPTIONS" -> call.done();
      case "POST /pairings" -> offer(call);
      case "POST /claims" -> claim(call);
      case "PUT /pairing" -> act(call, member -> relay.confirm(member));
      case "DELETE /pairing" -> act(call, member -> relay.revoke(member));
      case "PUT message" -> act(call, member -> relay.post(member, parcel(call, member, id)));
      case "DELETE message" -> act(call, member -> relay.acknowledge(member, id));
      case "GET /messages" -> LongPoll.answer(relay, call);
      case "GET /socket" -> upgrade(call);
      case "POST /proxy/checks" ->
          act(call, member -> relay.proxyFor(member, origins(call.json())));
      case "POST /proxy" -> approve(call);
      default -> throw new RelayRefusal(HttpStatus.NOT_FOUND_404, "The relay has no such call.");
    }
  }

  /** Keeps web pages out: any site that the operator visits could call a relay on loopback. */
  private static void admit(RelayCall call) {
    HttpFields.Mutable headers = call.response().getHeaders();
    headers.put(HttpHeader.CACHE_CONTROL, "no-store");
    String origin = call.request().getHeaders().get(HttpHeader.ORIGIN);
    if (origin == null) {
      return;
    }
    if (!origin.matches("chrome-extension://[a-p]{32}")) {
      throw new RelayRefusal(HttpStatus.FORBIDDEN_403, "Web pages may not call the relay.");
    }
    headers.put(HttpHeader.ACCESS_CONTROL_ALLOW_ORIGIN, origin);
    headers.put(HttpHeader.ACCESS_CONTROL_ALLOW_METHODS, "POST, PUT, DELETE");
    headers.put(HttpHeader.ACCESS_CONTROL_ALLOW_HEADERS, "Authorization");
  }

  private interface Action {
    void by(Member member) throws BadMessage, IOException;
  }

  private void act(RelayCall call, Action action) throws BadMessage, IOException {
    action.by(relay.member(call.bearer()));
    call.done();
  }

  private void offer(RelayCall call) throws BadMessage, IOException {
    String commitment = WireFormat.field(call.json(), "commitment", WireFormat.KEY);
    String source = call.source();
    keyGuesses.attempt(source, () -> checkKey(call.bearer()));
    spend(offers.get(source));
    Relay.Offer offer = relay.offer(commitment);
    call.reply(
        WireFormat.object()
            .put("pairing", offer.pairing())
            .put("token", offer.token().reveal())
            .put("code", offer.code().reveal()));
  }

  private Secret checkKey(Secret given) {
    if (key != null && !key.equals(given)) {
      throw new RelayRefusal(HttpStatus.UNAUTHORIZED_401, "This relay wants its operator's key.");
    }
    return given;
  }

  private void claim(RelayCall call) throws BadMessage, IOException {
    Secret code = Secret.of(call.json().path("code").asText());
    Relay.Claim claim = codeGuesses.attempt(call.source(), () -> relay.claim(code));
    call.reply(
        WireFormat.object()
            .put("pairing", claim.pairing())
            .put("token", claim.token().reveal())
            .put("commitment", claim.commitment()));
  }

  private void approve(RelayCall call) throws BadMessage, IOException {
    Member member = relay.member(call.bearer());
    JsonNode body = call.json();
    Secret password = Secret.of(WireFormat.field(body, "password", WireFormat.ID));
    URI address = relay.approve(member, password, origins(body));
    call.reply(WireFormat.object().put("address", address.toString()));
  }

  private void upgrade(RelayCall call) throws IOException {
    spend(sockets.get(call.source()));
    RelaySocket socket = new RelaySocket(relay, getServer().getThreadPool());
    if (!server
        .webSockets()
        .upgrade(
            (asked, reply, done) -> socket, call.request(), call.response(), call.callback())) {
      throw new RelayRefusal(HttpStatus.UPGRADE_REQUIRED_426, "This is a WebSocket.");
    }
  }

  private static LoadingCache<String, Allowance> perSource(double perSecond) {
    return Caffeine.newBuilder()
        .maximumSize(10_000)
        .build(source -> new Allowance(BURST, perSecond, System::nanoTime));
  }

  private static void spend(Allowance allowance) {
    if (!allowance.take()) {
      throw new RelayRefusal(HttpStatus.TOO_MANY_REQUESTS_429, "Too many calls from this address.");
    }
  }

  private static Parcel parcel(RelayCall call, Member sender, String id)
      throws BadMessage, IOException {
    String body = call.body(sender.confirmed() ? WireFormat.MAX_MESSAGE : RelayCall.SMALL_BODY);
    if (body.isEmpty() || !body.chars().allMatch(c -> c >= ' ' && c <= '~')) {
      throw new BadMessage("a message is printable ASCII");
    }
    return new Parcel(id, body);
  }

  private static List<Origin> origins(JsonNode body) throws BadMessage {
    JsonNode origins = body.path("origins");
    if (!origins.isArray() || origins.isEmpty() || origins.size() > MAX_ORIGINS) {
      throw new BadMessage("it must list 1 to 20 origins");
    }
    return JsonNodes.values(origins).map(origin -> Origin.of(origin.asText())).toList();
  }
}
