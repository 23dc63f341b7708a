package dev.usher.cli.internal.serve;

import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.HandoffClient;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code usher serve}: a gateway alone. */
@Command(name = "serve", description = "Run a gateway, with the share relay, until stopped.")
public final class ServeCommand implements Subcommand {
  private static final int PORT = 8740;

  @Mixin final GatewayOptions options = new GatewayOptions();
  @Mixin final RelayFlags relay = new RelayFlags();

  @Override
  public void run(Invocation usher) throws InterruptedException {
    Gateway.Builder builder = options.builder(usher);
    if (options.port == null && options.publicUrl == null) {
      // Paired browsers remember the address, so it must outlast a restart.
      builder.port(PORT);
    }
    boolean isPublic = options.publicUrl != null || options.certificate != null;
    builder.relay(relay.options(usher, Objects.requireNonNullElse(options.port, PORT), isPublic));
    Gateway gateway = usher.own(builder.start());
    if (options.ownerPage) {
      HandoffClient.Builder people =
          HandoffClient.builder(gateway).store(usher.store()).tenant(usher.tenant());
      usher.own(new LocalBots(usher, usher.own(people.build())));
    }
    usher.print(
        new Report()
            .with("url", gateway.publicUrl())
            .with("port", gateway.port())
            .with("ownerPage", gateway.ownerPage().orElse(null))
            .with("proxy", gateway.proxyAddress().orElse(null)));
    usher.progress("Serving. Press Ctrl-C to stop.");
    usher.awaitStop();
  }
}
