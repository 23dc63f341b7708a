package dev.usher.handoff.internal.notify;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.failsafe.RetryPolicy;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Retries;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import okhttp3.Headers;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Posts JSON to a service, with retries. Errors name its origin alone: a path may be a secret. */
final class JsonEndpoint {

  private static final long MAX_REPLY_BYTES = 64 * 1024;
  private static final Duration PAUSE = Duration.ofMillis(400);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);
  private static final MediaType JSON_TYPE = MediaType.get("application/json; charset=utf-8");
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final OkHttpClient HTTP =
      new OkHttpClient.Builder().followRedirects(false).callTimeout(Duration.ofSeconds(10)).build();

  private static final RetryPolicy<Answer> RETRIES =
      RetryPolicy.<Answer>builder()
          .handleIf((answer, failure) -> failure == null && answer.isWorthRepeating())
          .withDelayFn(last -> last.getLastResult().pause())
          .withMaxAttempts(3)
          .build();

  /** How one try went. A failure with no pause would only happen again. */
  private record Answer(JsonNode body, @Nullable UsherException failure, @Nullable Duration pause) {
    boolean isWorthRepeating() {
      return pause != null && pause.compareTo(LONGEST_PAUSE) <= 0;
    }

    JsonNode bodyOrThrow() {
      if (failure != null) {
        throw failure;
      }
      return body;
    }
  }

  private final String service;
  private final String advice;

  JsonEndpoint(String service, String advice) {
    this.service = service;
    this.advice = advice;
  }

  /** Refuses a token that cannot go in a header, before an HTTP library quotes it in an error. */
  Secret checkedToken(Secret token) {
    if (!token.reveal().matches("[!-~]+")) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "The " + service + " token is empty, or has a space or line break in it.");
    }
    return token;
  }

  /** Returns the body of a 2xx reply, or a missing node if that is not JSON. */
  JsonNode post(URI url, Map<String, String> headers, String body) {
    Request request =
        new Request.Builder()
            .url(url.toString())
            .headers(Headers.of(headers))
            .post(RequestBody.create(body.getBytes(StandardCharsets.UTF_8), JSON_TYPE))
            .build();
    return Retries.get(RETRIES, "sending a link to " + service, () -> send(request)).bodyOrThrow();
  }

  private Answer send(Request request) {
    try (Response response = HTTP.newCall(request).execute()) {
      JsonNode reply = parse(response.peekBody(MAX_REPLY_BYTES).string());
      if (response.isSuccessful()) {
        return new Answer(reply, null, null);
      }
      if (response.code() == 429) {
        Duration pause = retryAfter(response.header("Retry-After"), reply, PAUSE);
        String message =
            "%s is limiting messages. Try again in %d s."
                .formatted(service, pause.plusMillis(999).toSeconds());
        return new Answer(reply, new UsherException(ErrorCode.LIMIT_REACHED, message), pause);
      }
      JsonNode code = reply.path("code");
      UsherException failure =
          refusal("HTTP " + response.code() + (code.isInt() ? ", code " + code : ""));
      return new Answer(reply, failure, response.code() < 500 ? null : PAUSE);
    } catch (IOException e) {
      String message =
          "%s at %s did not answer (%s)."
              .formatted(service, Origin.of(request.url().uri()), e.getClass().getSimpleName());
      return new Answer(
          MissingNode.getInstance(), new UsherException(ErrorCode.UNREACHABLE, message), PAUSE);
    }
  }

  UsherException refusal(String reason) {
    return new UsherException(
        ErrorCode.UNEXPECTED_RESPONSE,
        "%s refused the message (%s). %s".formatted(service, reason, advice));
  }

  /** Discord's body gives fractions of a second; the header gives whole ones. */
  private static Duration retryAfter(@Nullable String header, JsonNode reply, Duration otherwise) {
    if (reply.path("retry_after").isNumber()) {
      return Duration.ofMillis((int) Math.max(0, reply.path("retry_after").asDouble() * 1000));
    }
    return header != null && header.matches("\\d{1,9}")
        ? Duration.ofSeconds(Long.parseLong(header))
        : otherwise;
  }

  private static JsonNode parse(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }
}
