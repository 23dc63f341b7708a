package dev.usher.share.internal.relay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Threads;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.share.internal.channel.BadMessage;
import dev.usher.share.internal.channel.Parcel;
import dev.usher.share.internal.channel.WireFormat;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import okhttp3.Call;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/**
 * The agent's calls to a relay. The relay is not trusted, so nothing that it says is echoed. Each
 * call throws {@code unreachable} if trying later may help, and {@code unpaired} if it will not.
 */
public record RelayClient(URI relay, @Nullable Secret token) {
  private static final Pattern CODE = Pattern.compile("[A-Z0-9]{4}-[A-Z0-9]{4}");

  /** A pairing that waits for its browser. */
  public record Offer(String pairing, Secret code, RelayClient access) {}

  /** The relay has been told to end the pairing, as opposed to not knowing it. */
  public static final class Revoked extends UsherException {
    private static final long serialVersionUID = 1L;

    public Revoked() {
      super(
          ErrorCode.UNPAIRED,
          "The pairing was revoked. To pair again, run usher share pair and give the person the"
              + " code.");
    }
  }

  private record Answer(int status, String body) {}

  /** Made on first use. Calls run on these threads so that the caller can be interrupted. */
  private static final class Http {
    static final ExecutorService THREADS = Executors.newCachedThreadPool(Threads.named("share"));
    static final OkHttpClient CLIENT =
        new OkHttpClient.Builder()
            .followRedirects(false)
            .readTimeout(Duration.ofSeconds(30))
            .callTimeout(Duration.ofMinutes(2))
            .build();
  }

  /** Checks a relay's address, and drops its trailing slash. */
  public static URI address(URI relay) {
    boolean secure = Origin.parse(relay.toString()).filter(Origin::isSecure).isPresent();
    String authority = relay.getRawAuthority();
    if (!secure
        || authority == null
        || authority.contains("@")
        || relay.getRawQuery() != null
        || relay.getRawFragment() != null) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "A relay's address is https, or http on loopback, with no user name, query or fragment.");
    }
    return URI.create(Origin.of(relay) + relay.getRawPath().replaceAll("/+$", ""));
  }

  /** Whether the same call may succeed later. A reverse proxy answers oddly while it restarts. */
  public static boolean mayPass(UsherException failure) {
    return failure.code() == ErrorCode.UNREACHABLE
        || failure.code() == ErrorCode.LIMIT_REACHED
        || failure.code() == ErrorCode.UNEXPECTED_RESPONSE;
  }

  /** Registers a pairing. Here the token is the operator's key, if the relay has one. */
  public Offer offer(String commitment) {
    Answer answer =
        call("POST", "pairings", WireFormat.object().put("commitment", commitment).toString());
    if (answer.status() == 401) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "The relay at " + relay + " wants its operator's key. Set USHER_RELAY_KEY to it.");
    }
    try {
      JsonNode json = WireFormat.parse(accepted(answer));
      return new Offer(
          WireFormat.field(json, "pairing", WireFormat.ID),
          Secret.of(WireFormat.field(json, "code", CODE)),
          new RelayClient(relay, Secret.of(WireFormat.field(json, "token", WireFormat.KEY))));
    } catch (BadMessage e) {
      throw notARelay(answer.status());
    }
  }

  /** Tells the relay to keep the pairing. */
  public void confirm() {
    accepted(call("PUT", "pairing", ""));
  }

  public void revoke() {
    accepted(call("DELETE", "pairing", null));
  }

  public void post(Parcel parcel) {
    accepted(call("PUT", "messages/" + parcel.id(), parcel.body()));
  }

  /** The oldest message that has not been acknowledged, waiting this long for one. */
  public Optional<Parcel> next(Duration wait) {
    Answer answer = call("GET", "messages?wait=" + wait.toMillis(), null);
    if (answer.status() == 204) {
      return Optional.empty();
    }
    try {
      JsonNode json = WireFormat.parse(accepted(answer));
      return Optional.of(
          new Parcel(WireFormat.field(json, "id", WireFormat.ID), json.path("body").asText()));
    } catch (BadMessage e) {
      throw notARelay(answer.status());
    }
  }

  public void acknowledge(Parcel parcel) {
    accepted(call("DELETE", "messages/" + parcel.id(), null));
  }

  /** Why the relay's proxy could not serve these origins, if it could not. */
  public Optional<String> proxyObstacle(List<Origin> origins) {
    ObjectNode body = WireFormat.object();
    origins.forEach(origin -> body.withArray("/origins").add(origin.toString()));
    Answer answer = call("POST", "proxy/checks", body.toString());
    if (answer.status() == 501) {
      return Optional.of("The relay at " + relay + " runs no proxy. Start it with --proxy-port.");
    }
    if (answer.status() == 403) {
      return Optional.of(
          "The relay's proxy finds no public address for one of %s. Its operator can allow others"
                  .formatted(origins)
              + " with --proxy-allow.");
    }
    accepted(answer);
    return Optional.empty();
  }

  private String accepted(Answer answer) {
    int status = answer.status();
    if (status / 100 == 2) {
      return answer.body();
    }
    throw switch (status) {
      case 410 -> new Revoked();
      case 401 ->
          new UsherException(
              ErrorCode.UNPAIRED,
              "The relay at %s does not know this pairing. Start it on its old store, or pair again."
                  .formatted(relay));
      case 429 ->
          new UsherException(
              ErrorCode.LIMIT_REACHED,
              "The relay at " + relay + " is at a limit. Try again later.");
      default -> status >= 500 ? unreachable(null) : notARelay(status);
    };
  }

  private Answer call(String method, String path, @Nullable String body) {
    Request.Builder request =
        new Request.Builder()
            .url(HttpUrl.get(relay + "/share/v1/" + path))
            .method(method, body == null ? null : RequestBody.create(body, null));
    if (token != null) {
      request.header("Authorization", "Bearer " + token.reveal());
    }
    Call call = Http.CLIENT.newCall(request.build());
    try {
      return Http.THREADS.submit(() -> execute(call)).get();
    } catch (InterruptedException e) {
      call.cancel();
      throw Threads.interrupted("waiting for the relay", e);
    } catch (ExecutionException e) {
      throw unreachable(e.getCause());
    }
  }

  private static Answer execute(Call call) throws IOException {
    try (Response response = call.execute()) {
      // Room for the longest message with every character escaped; more is cut off, and refused.
      return new Answer(
          response.code(), response.peekBody(2L * WireFormat.MAX_MESSAGE + 100).string());
    }
  }

  private UsherException unreachable(@Nullable Throwable cause) {
    return new UsherException(
        ErrorCode.UNREACHABLE,
        "The relay at " + relay + " cannot be reached. Check that it runs, then try again.",
        cause);
  }

  private UsherException notARelay(int status) {
    return new UsherException(
        ErrorCode.UNEXPECTED_RESPONSE,
        relay + " did not answer as an Usher relay does (HTTP " + status + "). Check the address.");
  }
}
