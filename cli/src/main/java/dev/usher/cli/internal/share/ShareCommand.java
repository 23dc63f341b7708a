package dev.usher.cli.internal.share;

import dev.usher.cli.internal.Invocation;
import dev.usher.internal.Home;
import dev.usher.secret.Secret;
import dev.usher.share.ShareClient;
import picocli.CommandLine.Command;

/** {@code usher share}. */
@Command(
    name = "share",
    description = "Get a login from a person's own Chrome.",
    subcommands = {
      PairCommand.class,
      RequestCommand.class,
      ReportCommand.class,
      PairingCommands.Status.class,
      PairingCommands.Agents.class,
      PairingCommands.Use.class,
      PairingCommands.Revoke.class,
      PairingCommands.Proxy.class
    })
public final class ShareCommand {
  private ShareCommand() {}

  /** The agent that this store and tenant are. */
  public static ShareClient client(Invocation usher) {
    ShareClient.Builder builder = ShareClient.builder().store(usher.store()).tenant(usher.tenant());
    Home.variable("USHER_RELAY_KEY").map(Secret::of).ifPresent(builder::relayKey);
    return builder.build();
  }
}
