package dev.usher.cli.internal.mcp;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.serve.GatewayOptions;
import dev.usher.cli.internal.share.ShareCommand;
import dev.usher.desktop.Desktop;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.HandoffClient;
import dev.usher.net.Origin;
import dev.usher.session.SessionManager;
import dev.usher.share.ShareClient;
import dev.usher.token.Account;
import dev.usher.token.Env;
import dev.usher.token.TokenManager;
import dev.usher.tools.UsherTools;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that runs the agent tools. */
public final class ToolOptions {
  @Mixin final GatewayOptions gatewayOptions = new GatewayOptions();
  @Mixin final HandoffOptions handoffs = new HandoffOptions();
  @Mixin final BrowserSupplyOptions browsers = new BrowserSupplyOptions();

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

  @Option(
      names = "--download-folder",
      paramLabel = "DIR",
      description = "Save downloads here, and not in Usher's home.")
  @Nullable Path downloadFolder;

  @Option(
      names = "--max-download-bytes",
      paramLabel = "N",
      description = "Stop a download that is larger. The default is 250 MiB.")
  @Nullable Long maxDownloadBytes;

  @Option(
      names = "--remember-for",
      paramLabel = "TIME",
      description = "How long a person's login on a site with no adapter is kept. Default: 30d.")
  @Nullable Duration rememberFor;

  @Option(names = "--no-remember", description = "Keep no such login, and use none.")
  boolean noRemember;

  @Option(
      names = "--unsafe-share-remembered-logins",
      description = "Give such a login to every caller, not only the one that asked.")
  boolean shareLogins;

  @Option(
      names = "--open-ahead",
      paramLabel = "[USER@]ENV[/PATH]",
      description = "Keep sessions on this page logged in and loaded. Repeatable.")
  List<String> ahead = new ArrayList<>();

  @Option(names = "--open-ahead-count", paramLabel = "N", description = "For each. Default: 2.")
  int aheadCount = 2;

  @Option(
      names = "--park-after",
      paramLabel = "TIME",
      description = "Move a session that is idle this long to the store, until its next call.")
  @Nullable Duration parkAfter;

  @Option(names = "--keep-parked-for", paramLabel = "TIME", description = "Default: 24h.")
  @Nullable Duration keepParkedFor;

  @Option(names = "--bot", paramLabel = "NAME", description = "Give the agent this bot's desktop.")
  @Nullable String bot;

  @Option(
      names = "--unsafe-allow-evaluate",
      description = "Let the agent run scripts, which can read tokens.")
  boolean evaluate;

  @Option(
      names = "--unsafe-allow-handoff-complete",
      description = "Let the agent take a page back from a person.")
  boolean complete;

  /** Starts the tools and a gateway for their handoffs, which last as long as the command. */
  public UsherTools start(Invocation usher) {
    SessionManager.Builder sessions = browsers.applyTo(SessionManager.builder());
    Optional.ofNullable(parkAfter).ifPresent(sessions::parkAfter);
    Optional.ofNullable(keepParkedFor).ifPresent(sessions::keepParkedFor);
    TokenManager tokens = usher.tokens();
    Gateway gateway = usher.own(gatewayOptions.builder(usher).start());
    HandoffClient people = usher.own(handoffs.client(usher, gateway));
    ShareClient sharing = ShareCommand.client(usher);
    sessions.tenant(usher.tenant()).tokens(tokens).handoffs(people).sharing(sharing);
    UsherTools.Builder tools =
        restricted(UsherTools.builder(usher.own(sessions.build())))
            .tokens(tokens)
            .handoffs(people)
            .sharing(sharing);
    ahead.forEach(page -> openAhead(tools, tokens, page));
    if (bot != null) {
      Desktop desktop =
          usher.own(
              Desktop.builder(bot)
                  .store(usher.store())
                  .tenant(usher.tenant())
                  .autoStart(true)
                  .build());
      people.announce(desktop);
      tools.desktop(desktop);
    }
    UsherTools started = tools.build();
    usher.progress("Handoff links lead to " + gateway.publicUrl());
    gateway.ownerPage().ifPresent(page -> usher.progress("The owner's page is " + page));
    return started;
  }

  private void openAhead(UsherTools.Builder tools, TokenManager tokens, String page) {
    int slash = (page + "/").indexOf('/');
    int at = page.lastIndexOf('@', slash);
    Env env = tokens.env(page.substring(at + 1, slash));
    Account account = at < 0 ? env.defaultUser() : env.user(page.substring(0, at));
    tools.openAhead(account, page.substring(slash), aheadCount);
  }

  private UsherTools.Builder restricted(UsherTools.Builder tools) {
    if (!origins.isEmpty()) {
      tools.allowOrigins(origins.stream().map(Origin::of).toList());
    }
    uploadFolders.forEach(tools::uploadFolder);
    if (downloadFolder != null) {
      tools.downloadFolder(downloadFolder);
    }
    if (maxDownloadBytes != null) {
      tools.maxDownloadBytes(maxDownloadBytes);
    }
    if (noRemember && (rememberFor != null || shareLogins)) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT, "--no-remember cannot go with an option that remembers.");
    }
    Optional.ofNullable(noRemember ? Duration.ZERO : rememberFor)
        .ifPresent(tools::rememberLoginsFor);
    if (shareLogins) {
      tools.unsafeShareRememberedLogins();
    }
    if (evaluate) {
      tools.unsafeAllowEvaluate();
    }
    if (complete) {
      tools.unsafeAllowHandoffComplete();
    }
    return tools;
  }
}
