package dev.usher.cli.internal.init.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import dev.usher.cli.internal.init.recording.RecordedExchange;
import dev.usher.cli.internal.init.recording.SentRequest;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import okhttp3.Headers;
import okhttp3.HttpUrl;

/**
 * Keeps a tab's pages and API calls, with their bodies.
 *
 * <p>Apps often navigate the moment that they have a token, and the browser then discards the
 * response that held it. So responses are paused and read before the page gets them.
 */
final class TrafficRecorder {
  private static final List<String> KINDS = List.of("Document", "XHR", "Fetch");
  private static final Pattern COOKIE = Pattern.compile("(?m)^([^=;\\s]+)=([^;\\s]+)");

  private final CDPSession cdp;
  private final List<RecordedExchange> exchanges = new ArrayList<>();
  private final Map<String, RecordedExchange> byNetworkId = new HashMap<>();
  private final Map<String, RecordedExchange> streaming = new HashMap<>();
  private final Map<String, Map<String, String>> cookies = new HashMap<>();

  TrafficRecorder(Page page) {
    cdp = page.context().newCDPSession(page);
    cdp.on("Fetch.requestPaused", event -> unlessGone(() -> onPaused(event)));
    cdp.on("Network.loadingFinished", event -> unlessGone(() -> onFinished(event)));
    cdp.on("Network.responseReceivedExtraInfo", this::onRawHeaders);
    cdp.send("Network.enable");
    cdp.send("Network.setCacheDisabled", flag("cacheDisabled"));
    cdp.send("Network.setBypassServiceWorker", flag("bypass"));
    cdp.send("Fetch.enable", patterns());
  }

  /** Those answered so far, in order. */
  List<RecordedExchange> exchanges() {
    return List.copyOf(exchanges);
  }

  private void onPaused(JsonObject event) {
    JsonObject paused = new JsonObject();
    paused.add("requestId", event.get("requestId"));
    Optional<SentRequest> request = request(event);
    if (request.isPresent() && event.has("responseStatusCode")) {
      unlessGone(() -> onAnswer(event, request.get(), paused));
    }
    cdp.send("Fetch.continueRequest", paused);
  }

  private void onAnswer(JsonObject event, SentRequest request, JsonObject paused) {
    if (request.method.equals("OPTIONS") || !event.has("networkId")) {
      return;
    }
    String id = event.get("networkId").getAsString();
    RecordedExchange exchange = byNetworkId.get(id);
    if (exchange == null) {
      exchange = new RecordedExchange(exchanges.size(), request, cookiesSetBy(id));
      byNetworkId.put(id, exchange);
      exchanges.add(exchange);
    }
    RecordedExchange.Hop hop =
        new RecordedExchange.Hop(
            request.url, event.get("responseStatusCode").getAsInt(), answered(event));
    exchange.add(hop);
    if (hop.target().isPresent() || !hop.contentType().matches(".*(json|html|text/plain).*")) {
      return;
    }
    // A script's GET may be a stream that never ends, and the page must not be kept waiting.
    if (request.isGet() && !request.navigation) {
      streaming.put(id, exchange);
    } else {
      exchange.end(text(cdp.send("Fetch.getResponseBody", paused)));
    }
  }

  private void onFinished(JsonObject event) {
    RecordedExchange exchange = streaming.remove(event.get("requestId").getAsString());
    if (exchange != null) {
      JsonObject finished = new JsonObject();
      finished.add("requestId", event.get("requestId"));
      exchange.end(text(cdp.send("Network.getResponseBody", finished)));
    }
  }

  /** A paused response has had its Set-Cookie headers taken out. */
  private void onRawHeaders(JsonObject event) {
    Map<String, String> set = cookiesSetBy(event.get("requestId").getAsString());
    event.getAsJsonObject("headers").entrySet().stream()
        .filter(header -> header.getKey().equalsIgnoreCase("Set-Cookie"))
        .flatMap(header -> COOKIE.matcher(header.getValue().getAsString()).results())
        .forEach(cookie -> set.put(cookie.group(1), cookie.group(2)));
  }

  private Map<String, String> cookiesSetBy(String networkId) {
    return cookies.computeIfAbsent(networkId, unused -> new LinkedHashMap<>());
  }

  private static Optional<SentRequest> request(JsonObject event) {
    JsonObject request = event.getAsJsonObject("request");
    Headers.Builder headers = new Headers.Builder();
    request
        .getAsJsonObject("headers")
        .asMap()
        .forEach((name, value) -> headers.addUnsafeNonAscii(name, value.getAsString()));
    return Optional.ofNullable(HttpUrl.parse(request.get("url").getAsString()))
        .map(
            url ->
                new SentRequest(
                    request.get("method").getAsString(),
                    url,
                    headers.build(),
                    event.get("resourceType").getAsString().equals("Document"),
                    request.has("postData") ? request.get("postData").getAsString() : ""));
  }

  private static Headers answered(JsonObject event) {
    Headers.Builder headers = new Headers.Builder();
    if (event.has("responseHeaders")) {
      for (JsonElement header : event.getAsJsonArray("responseHeaders")) {
        String name = header.getAsJsonObject().get("name").getAsString();
        String values = header.getAsJsonObject().get("value").getAsString();
        values.lines().forEach(value -> headers.addUnsafeNonAscii(name, value));
      }
    }
    return headers.build();
  }

  private static String text(JsonObject response) {
    String body = response.get("body").getAsString();
    return response.get("base64Encoded").getAsBoolean()
        ? new String(Base64.getDecoder().decode(body), UTF_8)
        : body;
  }

  private static JsonObject patterns() {
    JsonArray patterns = new JsonArray();
    for (String kind : KINDS) {
      JsonObject pattern = new JsonObject();
      pattern.addProperty("resourceType", kind);
      pattern.addProperty("requestStage", "Response");
      patterns.add(pattern);
    }
    JsonObject parameters = new JsonObject();
    parameters.add("patterns", patterns);
    return parameters;
  }

  private static JsonObject flag(String name) {
    JsonObject parameters = new JsonObject();
    parameters.addProperty(name, true);
    return parameters;
  }

  private static void unlessGone(Runnable work) {
    try {
      work.run();
    } catch (PlaywrightException expected) {
      // The page cancelled the request or moved on, so the browser no longer knows of it.
    }
  }
}
