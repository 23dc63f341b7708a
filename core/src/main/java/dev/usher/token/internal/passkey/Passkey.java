package dev.usher.token.internal.passkey;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.internal.QuietJson;
import dev.usher.secret.Secret;
import java.util.Base64;
import java.util.Optional;

/**
 * A WebAuthn credential, as the DevTools protocol writes one. Its bytes are in base64.
 *
 * @param site the relying party's id, which is a host name
 * @param userHandle empty for a key that the site must name before it can be used
 * @param count how often it had signed when it was written
 */
public record Passkey(
    String id,
    String site,
    Secret privateKey,
    String userHandle,
    long count,
    boolean backupEligible,
    boolean backedUp) {

  /** Reads what Chrome's, Playwright's or WebDriver's virtual authenticator gives out. */
  public static Optional<Passkey> parse(String text) {
    try {
      return QuietJson.parse(text.replaceFirst("^\uFEFF", ""))
          .map(json -> json.isArray() && json.size() == 1 ? json.get(0) : json)
          .map(
              json ->
                  new Passkey(
                      base64(
                          json.has("credentialId") ? json.path("credentialId") : json.path("id")),
                      json.path("rpId").asText(),
                      Secret.of(base64(json.path("privateKey"))),
                      base64(json.path("userHandle")),
                      json.path("signCount").asLong(),
                      json.path("backupEligibility").asBoolean(),
                      json.path("backupState").asBoolean()))
          .filter(
              key ->
                  !key.id.isEmpty() && !key.site.isEmpty() && !key.privateKey.reveal().isEmpty());
    } catch (IllegalArgumentException notBase64) {
      return Optional.empty();
    }
  }

  private static String base64(JsonNode value) {
    String text = value.isTextual() ? value.textValue().replace('-', '+').replace('_', '/') : "";
    return Base64.getEncoder().encodeToString(Base64.getDecoder().decode(text));
  }

  /** The same key, whose next signature has the count after this one. */
  Passkey countedTo(long last) {
    return new Passkey(id, site, privateKey, userHandle, last, backupEligible, backedUp);
  }

  /** The credential, with its private key. */
  public ObjectNode toJson() {
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put("credentialId", id)
            .put("rpId", site)
            .put("privateKey", privateKey.reveal())
            .put("isResidentCredential", !userHandle.isEmpty())
            .put("signCount", count)
            .put("backupEligibility", backupEligible)
            .put("backupState", backedUp);
    return userHandle.isEmpty() ? json : json.put("userHandle", userHandle);
  }
}
