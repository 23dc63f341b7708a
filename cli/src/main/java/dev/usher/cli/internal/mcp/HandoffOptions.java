package dev.usher.cli.internal.mcp;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.Invocation;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.Notifiers;
import dev.usher.secret.Secret;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How people are reached, and who hears how a handoff ended. */
final class HandoffOptions {
  @Option(
      names = "--notify-webhook",
      paramLabel = "URL",
      description = "POST each handoff link here, and keep it from the model. URL or env:NAME.")
  @Nullable String webhook;

  @Option(
      names = "--notify-discord",
      paramLabel = "USER_ID",
      description = "Send each link to this Discord user, as the bot of USHER_DISCORD_TOKEN.")
  @Nullable String discord;

  @Option(
      names = "--notify-slack",
      paramLabel = "USER_ID",
      description = "Send each link to this Slack user, as the bot of USHER_SLACK_TOKEN.")
  @Nullable String slack;

  @Option(
      names = "--outcome-webhook",
      paramLabel = "URL",
      description = "POST how each handoff ended here. URL or env:NAME.")
  @Nullable String outcomes;

  @Option(
      names = "--link-lifetime",
      paramLabel = "TIME",
      description = "How long a link works; at most the default, 30m. USHER_PASSCODE guards links.")
  @Nullable Duration linkLifetime;

  HandoffClient client(Invocation usher, Gateway gateway) {
    HandoffClient.Builder client =
        HandoffClient.builder(gateway).store(usher.store()).tenant(usher.tenant());
    Optional<Secret> key = EnvSecrets.optional("USHER_WEBHOOK_SECRET");
    if (webhook != null) {
      URI url = url("--notify-webhook", webhook);
      client.notifier(key.map(k -> Notifiers.webhook(url, k)).orElse(Notifiers.webhook(url)));
    }
    if (outcomes != null) {
      URI url = url("--outcome-webhook", outcomes);
      client.onOutcome(
          key.map(k -> Notifiers.outcomeWebhook(url, k)).orElse(Notifiers.outcomeWebhook(url)));
    }
    if (discord != null) {
      Secret token = EnvSecrets.required("USHER_DISCORD_TOKEN", "--notify-discord");
      client.notifier(Notifiers.discordDm(token, discord));
    }
    if (slack != null) {
      Secret token = EnvSecrets.required("USHER_SLACK_TOKEN", "--notify-slack");
      client.notifier(Notifiers.slack(token, slack));
    }
    Optional.ofNullable(linkLifetime).ifPresent(client::linkLifetime);
    EnvSecrets.optional("USHER_PASSCODE").ifPresent(client::passcode);
    return client.build();
  }

  private static URI url(String option, String given) {
    try {
      return new URI(EnvSecrets.valueOf(option, given).reveal());
    } catch (URISyntaxException quotesTheSecret) {
      throw new UsherException(ErrorCode.INVALID_ARGUMENT, option + " needs a URL.");
    }
  }
}
