package dev.usher.gateway.internal.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.share.internal.channel.BadMessage;
import dev.usher.share.internal.channel.WireFormat;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** One HTTP call to the relay: reading its parts within limits, and answering it. */
record RelayCall(Request request, Response response, Callback callback) {
  static final int SMALL_BODY = 8 << 10;
  private static final String BEARER = "Bearer ";

  /** Work that answers the call, unless it throws. */
  interface Answering {
    void run() throws BadMessage, IOException;
  }

  Secret bearer() {
    String header = request.getHeaders().get(HttpHeader.AUTHORIZATION);
    boolean present = header != null && header.startsWith(BEARER);
    return Secret.of(present ? header.substring(BEARER.length()) : "");
  }

  /** Whom to count attempts against: an IPv4 address, or the /64 that one IPv6 customer gets. */
  String source() throws UnknownHostException {
    InetAddress address =
        ((InetSocketAddress) request.getConnectionMetaData().getRemoteSocketAddress()).getAddress();
    List<String> chain = request.getHeaders().getCSV(HttpHeader.X_FORWARDED_FOR, false);
    // Only the last entry, from a reverse proxy nearby, is not the caller's own claim.
    if (!chain.isEmpty() && (address.isLoopbackAddress() || address.isSiteLocalAddress())) {
      String last = chain.get(chain.size() - 1);
      if (!last.matches("[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*")) {
        return Origin.parse("http://" + last).map(Origin::host).orElse("");
      }
      address = InetAddress.getByName(last);
    }
    return address instanceof Inet6Address
        ? HexFormat.of().formatHex(address.getAddress(), 0, 8)
        : address.getHostAddress();
  }

  Optional<String> query(String name) {
    return Optional.ofNullable(Request.extractQueryParameters(request).getValue(name));
  }

  String body(int limit) throws IOException {
    if (request.getLength() <= limit) {
      byte[] body = Content.Source.asInputStream(request).readNBytes(limit + 1);
      if (body.length <= limit) {
        return new String(body, UTF_8);
      }
    }
    throw new RelayRefusal(HttpStatus.PAYLOAD_TOO_LARGE_413, "The limit is " + limit + " bytes.");
  }

  JsonNode json() throws BadMessage, IOException {
    return WireFormat.parse(body(SMALL_BODY));
  }

  /** Runs the work, and answers for it if it fails. */
  void answer(Answering work) {
    try {
      work.run();
    } catch (RelayRefusal e) {
      fail(e.status(), e.getMessage());
    } catch (BadMessage e) {
      fail(HttpStatus.BAD_REQUEST_400, "Refused: " + e.getMessage() + ".");
    } catch (UsherException e) {
      boolean callers = e.code() == ErrorCode.INVALID_ARGUMENT;
      int status = callers ? HttpStatus.BAD_REQUEST_400 : HttpStatus.SERVICE_UNAVAILABLE_503;
      fail(status, e.code().toString());
    } catch (IOException | RuntimeException e) {
      callback.failed(e);
    }
  }

  void reply(JsonNode json) {
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/json");
    Content.Sink.write(response, true, json.toString(), callback);
  }

  void done() {
    response.setStatus(HttpStatus.NO_CONTENT_204);
    callback.succeeded();
  }

  private void fail(int status, @Nullable String why) {
    response.setStatus(status);
    reply(WireFormat.object().put("error", why));
  }
}
