package dev.usher.handoff;

import dev.usher.handoff.internal.notify.DiscordNotifier;
import dev.usher.handoff.internal.notify.SlackNotifier;
import dev.usher.handoff.internal.notify.TerminalNotifier;
import dev.usher.handoff.internal.notify.WebhookNotifier;
import dev.usher.secret.Secret;
import java.io.PrintStream;
import java.net.URI;
import java.util.function.Consumer;

/**
 * The built-in notifiers. Each shows the brief as inert text. Those that use HTTP try three times,
 * wait out a 429 of up to ten seconds, and follow no redirect. A wrong argument fails at once with
 * {@code invalid_config}.
 */
public final class Notifiers {
  private Notifiers() {}

  /**
   * A direct message from a Discord bot, which must share a server with the user.
   *
   * @param userId the user's numeric id, not their name
   */
  public static Notifier discordDm(Secret botToken, String userId) {
    return new DiscordNotifier(URI.create("https://discord.com/api/v10/"), botToken, userId);
  }

  /**
   * A message from a Slack bot that has the {@code chat:write} scope.
   *
   * @param channel a user's id for a direct message; in a channel, any member can take over
   */
  public static Notifier slack(Secret botToken, String channel) {
    return new SlackNotifier(URI.create("https://slack.com/api/"), botToken, channel);
  }

  /** An unsigned POST of {@code {id, url, instructions, expiresAt}}, by https or to loopback. */
  public static Notifier webhook(URI url) {
    return new WebhookNotifier(url, null);
  }

  /**
   * A {@linkplain #webhook(URI) webhook} signed as Standard Webhooks specifies.
   *
   * @param signingSecret {@code whsec_} and a Base64 key, or any other text as the key itself
   */
  public static Notifier webhook(URI url, Secret signingSecret) {
    return new WebhookNotifier(url, signingSecret);
  }

  /**
   * For {@link HandoffClient.Builder#onOutcome}: an unsigned POST of {@code {id, session, status,
   * message, pageKept, endedAt}}, with {@code loggedIn} and {@code correlationId} if known.
   */
  public static Consumer<HandoffResult> outcomeWebhook(URI url) {
    return new WebhookNotifier(url, null)::sendOutcome;
  }

  /** An {@linkplain #outcomeWebhook(URI) outcome webhook}, signed as a link's webhook is. */
  public static Consumer<HandoffResult> outcomeWebhook(URI url, Secret signingSecret) {
    return new WebhookNotifier(url, signingSecret)::sendOutcome;
  }

  /** The link and its QR code, on a terminal that the agent cannot read. */
  public static Notifier terminal(PrintStream out) {
    return new TerminalNotifier(out);
  }
}
