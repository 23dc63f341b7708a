package dev.usher.cli.internal.share;

import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.share.Pairing;
import dev.usher.share.PairingOffer;
import dev.usher.share.ShareClient;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code usher share pair}. */
@Command(name = "pair", description = "Print a code for the extension, then wait for the person.")
final class PairCommand implements Subcommand {
  @Option(
      names = "--name",
      required = true,
      paramLabel = "NAME",
      description = "What the person will see this agent called.")
  String name = "";

  @Option(
      names = "--relay",
      required = true,
      paramLabel = "URL",
      description = "A relay that both can reach. If it wants a key, set USHER_RELAY_KEY.")
  URI relay = URI.create("");

  @Option(names = "--label", paramLabel = "LABEL", description = "Your own name for their browser.")
  @Nullable String label;

  @Option(names = "--timeout", paramLabel = "TIME", description = "For each step; 10m by default.")
  Duration timeout = Duration.ofMinutes(10);

  @Override
  public void run(Invocation usher) {
    ShareClient shares = ShareCommand.client(usher);
    PairingOffer offer =
        usher.own(label == null ? shares.pair(relay, name) : shares.pair(relay, name, label));
    usher.print(new Report().with("code", offer.code().reveal()).with("relay", offer.relay()));
    usher.progress("Enter these in the Usher extension, under Add an agent. The code works once.");
    usher.print(new Report().with("fingerprint", offer.awaitFingerprint(timeout)));
    usher.progress("Check that the extension shows these digits, and confirm there.");
    Pairing pairing = offer.awaitConfirmation(timeout);
    usher.print(
        new Report()
            .with("pairing", pairing.id())
            .with("label", pairing.label())
            .with("default", pairing.isDefault()));
    usher.progress(
        "Paired. If the person saw other digits, or none, someone else is at the far end: run"
            + " usher share revoke.");
  }
}
