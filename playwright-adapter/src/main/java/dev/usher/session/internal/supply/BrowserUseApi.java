package dev.usher.session.internal.supply;

import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.router.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The two calls of Browser Use Cloud that Usher makes. No answer's text reaches an error, since it
 * may quote the key or a browser's URLs. An interrupt cuts no call short: that would lose a browser
 * that is being paid for.
 */
public final class BrowserUseApi {
  private static final Duration CREATING = Duration.ofSeconds(60);
  private static final Duration STOPPING = Duration.ofSeconds(10);

  /** The account, and how its browsers are ordered. */
  public record Settings(
      URI api, Secret key, Duration lifetime, boolean proxied, @Nullable String country) {}

  /** A running browser. A URL that the provider left out is empty. */
  record Created(String id, Secret cdpUrl, Secret liveUrl) {}

  private final Settings settings;

  /** It follows no redirect, which would take the key along. */
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  public BrowserUseApi(Settings settings) {
    this.settings = settings;
  }

  Duration lifetime() {
    return settings.lifetime();
  }

  /** It is never repeated, since a request whose answer was lost may have started a browser. */
  Created create() {
    JsonObject request =
        Json.object(
            "timeout", lifetime().toMinutes(),
            "proxyCountryCode", settings.country(),
            "enableRecording", false);
    if (!settings.proxied()) {
      // Left out, it means the provider's default country.
      request.add("proxyCountryCode", JsonNull.INSTANCE);
    }
    HttpResponse<String> answer = send("POST", "/browsers", request, CREATING);
    if (answer.statusCode() / 100 != 2) {
      throw refusal(answer.statusCode());
    }
    JsonObject browser = objectIn(answer.body());
    String id = Json.text(browser, "id");
    if (!id.matches("[\\w-]{1,100}")) {
      throw unavailable("answered with no browser id. Check the API's address.");
    }
    return new Created(
        id, Secret.of(Json.text(browser, "cdpUrl")), Secret.of(Json.text(browser, "liveUrl")));
  }

  /** Returns if the browser is stopped, or is no longer known. */
  void stop(String id) {
    int status =
        send("PATCH", "/browsers/" + id, Json.object("action", "stop"), STOPPING).statusCode();
    if (status / 100 != 2 && status != 404) {
      throw refusal(status);
    }
  }

  private HttpResponse<String> send(String method, String path, JsonObject body, Duration limit) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(settings.api().toString().replaceFirst("/$", "") + path))
            .method(method, HttpRequest.BodyPublishers.ofString(body.toString()))
            .header("Content-Type", "application/json")
            .header("X-Browser-Use-API-Key", settings.key().reveal())
            .timeout(limit)
            .build();
    try {
      return http.sendAsync(request, HttpResponse.BodyHandlers.ofString())
          // The request's own limit ends with the headers.
          .orTimeout(limit.toSeconds() + 1, TimeUnit.SECONDS)
          .join();
    } catch (CompletionException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw unavailable("did not answer (" + cause.getClass().getSimpleName() + ").");
    }
  }

  private static JsonObject objectIn(String body) {
    try {
      return JsonParser.parseString(body) instanceof JsonObject object ? object : new JsonObject();
    } catch (JsonParseException e) {
      return new JsonObject();
    }
  }

  private static UsherException refusal(int status) {
    String answered = "Browser Use Cloud answered " + status + ". ";
    return switch (status) {
      case 401, 403 ->
          new UsherException(
              ErrorCode.INVALID_CONFIG, answered + "Check the API key, and what its plan allows.");
      case 400, 422 ->
          new UsherException(
              ErrorCode.INVALID_CONFIG, answered + "Check the lifetime and the proxy's country.");
      case 402, 429 ->
          new UsherException(
              ErrorCode.LIMIT_REACHED,
              answered + "Close a session, or check the account's credit.");
      default -> new UsherException(ErrorCode.BROWSER_UNAVAILABLE, answered + "Try again later.");
    };
  }

  static UsherException unavailable(String what) {
    return new UsherException(ErrorCode.BROWSER_UNAVAILABLE, "Browser Use Cloud " + what);
  }
}
