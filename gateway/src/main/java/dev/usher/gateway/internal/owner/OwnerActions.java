package dev.usher.gateway.internal.owner;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.internal.roster.NodeRequest.Action;
import dev.usher.handoff.internal.roster.OwnerControls;
import dev.usher.handoff.internal.roster.RosterEntry;
import dev.usher.share.internal.stored.RequestRow;
import dev.usher.share.internal.stored.RequestTable;
import dev.usher.token.LoginSummary;
import dev.usher.token.TokenManager;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * What a signed-in owner can ask for, from and to the JSON that {@code overview.d.ts} describes.
 */
record OwnerActions(OwnerControls controls, TokenManager tokens) {
  private static final int MOST_THUMBNAILS = 12;
  private static final ObjectMapper JSON =
      new ObjectMapper().setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);

  ObjectNode run(String action, JsonNode body) {
    return switch (action) {
      case "overview" -> overview();
      case "thumbnails" -> thumbnails(body);
      case "watch" -> link(Action.WATCH, body);
      case "take-over" -> link(Action.TAKE_OVER, body);
      case "hand-back" -> act(Action.HAND_BACK, body);
      case "close" -> act(Action.CLOSE, body);
      case "start" -> act(Action.START, body);
      case "forget" -> forget(body.path("key").asText());
      default -> throw new UsherException(ErrorCode.NOT_FOUND, "There is no such action.");
    };
  }

  private ObjectNode overview() {
    String tenant = controls.rosters().tenant();
    ObjectNode overview = JSON.createObjectNode().put("tenant", tenant);
    overview.put("now", controls.rosters().database().now().toEpochMilli());
    ArrayNode surfaces = overview.putArray("surfaces");
    for (RosterEntry entry : controls.rosters().entries()) {
      surfaces.add(JSON.<ObjectNode>valueToTree(entry).put("state", entry.state().toString()));
    }
    ArrayNode shares = overview.putArray("shares");
    for (RequestRow request : controls.rosters().database().read(new RequestTable(tenant)::open)) {
      ObjectNode share = shares.addObject().put("key", request.id());
      share.put("expiresAt", request.expiresAt().toEpochMilli());
      request.origins().forEach(origin -> share.withArray("origins").add(origin.toString()));
    }
    ArrayNode logins = overview.putArray("logins");
    tokens.logins().forEach(login -> describe(login, logins.addObject()));
    return overview;
  }

  private static void describe(LoginSummary login, ObjectNode into) {
    into.put("key", login.id()).put("remembered", login.isRemembered());
    into.put("expiresAt", login.expiresAt().toEpochMilli());
    login.origins().stream().findFirst().ifPresent(site -> into.put("site", site.toString()));
    login.env().ifPresent(env -> into.put("env", env));
    login.user().ifPresent(user -> into.put("user", user));
    login.caller().ifPresent(caller -> into.put("caller", caller));
  }

  private ObjectNode forget(String id) {
    if (!tokens.forget(id)) {
      throw new UsherException(ErrorCode.NOT_FOUND, "That login is no longer saved.");
    }
    return JSON.createObjectNode();
  }

  /** The page names the picture that it has of each by a tag, and is not sent that one again. */
  private ObjectNode thumbnails(JsonNode tagsByKey) {
    Set<String> keys =
        tagsByKey.properties().stream()
            .limit(MOST_THUMBNAILS)
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet());
    ObjectNode pictures = JSON.createObjectNode();
    controls
        .thumbnails(keys)
        .forEach(
            (key, jpeg) -> {
              String tag = DigestUtils.sha256Hex(jpeg);
              ObjectNode picture = pictures.putObject(key).put("tag", tag);
              if (!tag.equals(tagsByKey.path(key).asText())) {
                picture.put("jpeg", jpeg);
              }
            });
    return pictures;
  }

  private ObjectNode link(Action kind, JsonNode body) {
    return JSON.createObjectNode()
        .put("url", controls.link(kind, body.path("key").asText()).reveal());
  }

  private ObjectNode act(Action action, JsonNode body) {
    controls.act(action, body.path("key").asText(), body.path("handoff").textValue());
    return JSON.createObjectNode();
  }
}
