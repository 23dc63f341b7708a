package dev.usher.cli.internal.mcp;

import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Subcommand;
import dev.usher.cli.internal.serve.GatewayOptions;
import dev.usher.cli.internal.share.ShareCommand;
import dev.usher.desktop.Desktop;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.Notifier;
import dev.usher.handoff.Notifiers;
import dev.usher.internal.Home;
import dev.usher.mcp.UsherMcp;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.session.SessionManager;
import dev.usher.token.TokenManager;
import dev.usher.tools.UsherTools;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code usher mcp}: the agent tools on stdio, with a gateway for handoffs. */
@Command(name = "mcp", description = "Serve the agent tools to an MCP client on stdio.")
public final class McpCommand implements Subcommand {
  @Mixin final GatewayOptions gatewayOptions = new GatewayOptions();

  @Option(
      names = "--notify-webhook",
      paramLabel = "URL",
      description = "POST each handoff link here, and keep it from the model.")
  @Nullable URI webhook;

  @Option(
      names = "--allow-origin",
      paramLabel = "URL",
      split = ",",
      description = "Keep the agent to these origins.")
  List<String> origins = new ArrayList<>();

  @Option(
      names = "--upload-folder",
      paramLabel = "DIR",
      description = "Let the agent upload files from here.")
  List<Path> uploadFolders = new ArrayList<>();

  @Option(names = "--bot", paramLabel = "NAME", description = "Give the agent this bot's desktop.")
  @Nullable String bot;

  @Option(names = "--headed", description = "Show the browser.")
  boolean headed;

  @Option(
      names = "--unsafe-allow-evaluate",
      description = "Let the agent run scripts, which can read tokens.")
  boolean evaluate;

  @Option(
      names = "--unsafe-allow-handoff-complete",
      description = "Let the agent take a page back from a person.")
  boolean complete;

  @Override
  public void run(Invocation usher) {
    TokenManager tokens = usher.tokens();
    Gateway gateway = usher.own(gatewayOptions.builder(usher.store()).start());
    HandoffClient.Builder handoffs =
        HandoffClient.builder(gateway).store(usher.store()).tenant(usher.tenant());
    if (webhook != null) {
      handoffs.notifier(notifier(webhook));
    }
    HandoffClient people = usher.own(handoffs.build());
    SessionManager.Builder manager =
        SessionManager.builder().tenant(usher.tenant()).tokens(tokens).headed(headed);
    if (webhook != null) {
      // Without a notifier, no one would get the link while session_open waited.
      manager.handoffs(people);
    }
    UsherTools.Builder tools =
        restricted(UsherTools.builder(usher.own(manager.build())))
            .tokens(tokens)
            .handoffs(people)
            .sharing(ShareCommand.client(usher));
    if (bot != null) {
      tools.desktop(
          usher.own(
              Desktop.builder(bot)
                  .store(usher.store())
                  .tenant(usher.tenant())
                  .autoStart(true)
                  .build()));
    }
    UsherTools served = tools.build();
    usher.progress("Serving MCP on stdio. Handoff links lead to " + gateway.publicUrl());
    UsherMcp.serveStdio(served);
  }

  private UsherTools.Builder restricted(UsherTools.Builder tools) {
    if (!origins.isEmpty()) {
      tools.allowOrigins(origins.stream().map(Origin::of).toList());
    }
    uploadFolders.forEach(tools::uploadFolder);
    if (evaluate) {
      tools.unsafeAllowEvaluate();
    }
    if (complete) {
      tools.unsafeAllowHandoffComplete();
    }
    return tools;
  }

  private static Notifier notifier(URI url) {
    return Home.variable("USHER_WEBHOOK_SECRET")
        .map(secret -> Notifiers.webhook(url, Secret.of(secret)))
        .orElseGet(() -> Notifiers.webhook(url));
  }
}
