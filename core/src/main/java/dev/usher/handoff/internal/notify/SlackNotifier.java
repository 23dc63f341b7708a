package dev.usher.handoff.internal.notify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.Invitation;
import dev.usher.handoff.Notifier;
import dev.usher.secret.Secret;
import java.net.URI;
import java.util.Map;

/** Posts with {@code chat.postMessage}. */
public final class SlackNotifier implements Notifier {
  private static final int MAX_SECTION = 3000;

  private final JsonEndpoint slack =
      new JsonEndpoint("Slack", "Check the bot's token, its chat:write scope and the channel.");
  private final URI postMessage;
  private final Secret token;
  private final String channel;

  public SlackNotifier(URI api, Secret token, String channel) {
    if (channel.isBlank()) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG, "The Slack channel is empty. Give a user's or channel's id.");
    }
    this.postMessage = api.resolve("chat.postMessage");
    this.token = slack.checkedToken(token);
    this.channel = channel;
  }

  @Override
  public void send(Invitation invitation) {
    String headline = escape(Wording.headline(invitation));
    ObjectNode message =
        JsonNodeFactory.instance
            .objectNode()
            .put("channel", channel)
            .put("text", headline)
            .put("unfurl_links", false)
            .put("unfurl_media", false);
    ArrayNode blocks = message.putArray("blocks");
    section(blocks, "plain_text", headline + " It says:");
    section(blocks, "plain_text", brief(invitation)).put("emoji", false);
    section(
        blocks,
        "mrkdwn",
        "<%s|Take over> before <!date^%d^{time}|%s>."
            .formatted(
                escape(invitation.link().reveal()),
                invitation.expiresAt().getEpochSecond(),
                invitation.expiresAt()));

    Map<String, String> headers = Map.of("Authorization", "Bearer " + token.reveal());
    JsonNode reply = slack.post(postMessage, headers, message.toString());
    // Slack reports most failures with status 200.
    if (!reply.path("ok").asBoolean()) {
      String error = reply.path("error").asText();
      throw slack.refusal(error.matches("[a-z_]{1,60}") ? error : "no reason given");
    }
  }

  private static String brief(Invitation invitation) {
    return Wording.shorten(escape(Wording.brief(invitation)), MAX_SECTION)
        .replaceFirst("&[a-z]*…$", "…");
  }

  private static ObjectNode section(ArrayNode blocks, String type, String text) {
    ObjectNode section = blocks.addObject().put("type", "section");
    return section.putObject("text").put("type", type).put("text", text);
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
