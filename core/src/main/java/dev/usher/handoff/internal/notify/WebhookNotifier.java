package dev.usher.handoff.internal.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.HandoffResult;
import dev.usher.handoff.Invitation;
import dev.usher.handoff.Notifier;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import java.net.URI;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.jspecify.annotations.Nullable;

/** Posts an invitation or an outcome as JSON, with the headers of Standard Webhooks. */
public final class WebhookNotifier implements Notifier {
  private static final String BASE64_KEY = "whsec_";

  private final JsonEndpoint receiver =
      new JsonEndpoint("The webhook", "Check its URL, and that it answers 2xx.");
  private final URI url;
  private final byte @Nullable [] key;

  public WebhookNotifier(URI url, @Nullable Secret secret) {
    if (Origin.parse(url.toString()).filter(Origin::isSecure).isEmpty()) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "A webhook carries the link, so its URL must be https, or http on loopback.");
    }
    this.url = url;
    this.key = secret == null ? null : key(secret);
  }

  @Override
  public void send(Invitation invitation) {
    String body =
        JsonNodeFactory.instance
            .objectNode()
            .put("id", invitation.id())
            .put("url", invitation.link().reveal())
            .put("instructions", invitation.instructions())
            .put("expiresAt", invitation.expiresAt().toString())
            .toString();
    // Not the handoff's id: a receiver would drop a renewed link as a duplicate.
    post("msg_" + UUID.randomUUID(), body);
  }

  /** Posts how a handoff ended. A repeat has the same message id, so a receiver can drop it. */
  public void sendOutcome(HandoffResult result) {
    ObjectNode body =
        JsonNodeFactory.instance
            .objectNode()
            .put("id", result.id())
            .put("session", result.surfaceId())
            .put("status", result.status().toString())
            .put("message", result.message())
            .put("pageKept", result.pageKept())
            .put("endedAt", result.endedAt().toString());
    result.loggedIn().ifPresent(loggedIn -> body.put("loggedIn", loggedIn));
    result.correlationId().ifPresent(id -> body.put("correlationId", id));
    post("outcome_" + result.id(), body.toString());
  }

  private void post(String id, String body) {
    String timestamp = Long.toString(Instant.now().getEpochSecond());
    Map<String, String> headers =
        new HashMap<>(Map.of("webhook-id", id, "webhook-timestamp", timestamp));
    if (key != null) {
      headers.put("webhook-signature", signature(key, id, timestamp, body));
    }
    receiver.post(url, headers, body);
  }

  static String signature(byte[] key, String id, String timestamp, String body) {
    byte[] mac =
        new HmacUtils(HmacAlgorithms.HMAC_SHA_256, key).hmac(id + "." + timestamp + "." + body);
    return "v1," + Base64.getEncoder().encodeToString(mac);
  }

  static byte[] key(Secret secret) {
    String text = secret.reveal();
    byte[] key;
    try {
      key =
          text.startsWith(BASE64_KEY)
              ? Base64.getDecoder().decode(text.substring(BASE64_KEY.length()))
              : text.getBytes(UTF_8);
    } catch (IllegalArgumentException e) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG, "The webhook's secret is not Base64 after its whsec_ prefix.");
    }
    if (key.length == 0) {
      throw new UsherException(ErrorCode.INVALID_CONFIG, "The webhook's secret is empty.");
    }
    return key;
  }
}
