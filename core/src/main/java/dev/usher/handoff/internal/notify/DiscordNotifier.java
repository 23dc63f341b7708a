package dev.usher.handoff.internal.notify;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.Invitation;
import dev.usher.handoff.Notifier;
import dev.usher.secret.Secret;
import java.net.URI;
import java.util.Map;
import java.util.UUID;

/** Opens a bot's direct channel with a user, and posts there. */
public final class DiscordNotifier implements Notifier {
  private static final int MAX_CONTENT = 2000;
  private static final int MAX_NONCE = 25;
  private static final int SUPPRESS_EMBEDS = 1 << 2;
  private static final String SNOWFLAKE = "\\d{1,20}";
  private static final String FENCE = "```";

  private final JsonEndpoint discord =
      new JsonEndpoint(
          "Discord", "Check the bot's token, and that the user accepts direct messages from it.");
  private final URI api;
  private final Secret token;
  private final String userId;

  public DiscordNotifier(URI api, Secret token, String userId) {
    if (!userId.matches(SNOWFLAKE)) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG, "A Discord user id is a number: use \"Copy User ID\".");
    }
    this.api = api;
    this.token = discord.checkedToken(token);
    this.userId = userId;
  }

  @Override
  public void send(Invitation invitation) {
    ObjectNode recipient = JsonNodeFactory.instance.objectNode().put("recipient_id", userId);
    String channel = post("users/@me/channels", recipient);
    if (!channel.matches(SNOWFLAKE)) {
      throw discord.refusal("no channel id");
    }
    ObjectNode message =
        JsonNodeFactory.instance
            .objectNode()
            .put("content", content(invitation))
            .put("flags", SUPPRESS_EMBEDS)
            // With a nonce, a retry after a lost reply does not post twice.
            .put("nonce", UUID.randomUUID().toString().substring(0, MAX_NONCE))
            .put("enforce_nonce", true);
    message.putObject("allowed_mentions").putArray("parse");
    post("channels/" + channel + "/messages", message);
  }

  /** Markdown is inert in a code block, which a brief without backticks cannot close. */
  private static String content(Invitation invitation) {
    String head =
        "%s\nTake over: <%s>\nThe link ends <t:%d:R>. The agent says:\n%s\n"
            .formatted(
                Wording.headline(invitation),
                invitation.link().reveal(),
                invitation.expiresAt().getEpochSecond(),
                FENCE);
    String tail = "\n" + FENCE;
    String brief = Wording.brief(invitation).replace('`', '\'');
    return head + Wording.shorten(brief, MAX_CONTENT - head.length() - tail.length()) + tail;
  }

  /** Returns the id of what was made. */
  private String post(String path, ObjectNode body) {
    Map<String, String> headers =
        Map.of(
            "Authorization",
            "Bot " + token.reveal(),
            "User-Agent",
            "DiscordBot (https://usher.dev, 1)");
    return discord.post(api.resolve(path), headers, body.toString()).path("id").asText();
  }
}
