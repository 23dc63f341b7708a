package dev.usher.cli.internal.share;

import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.net.ProxyServer;
import dev.usher.secret.Secret;
import dev.usher.share.LoginRequest;
import dev.usher.share.Pairing;
import dev.usher.share.ShareClient;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code usher share} commands that show and manage pairings. */
final class PairingCommands {
  private PairingCommands() {}

  @Command(name = "status", description = "Show a pairing, and the last day's requests.")
  static final class Status implements Subcommand {
    @Option(names = "--pairing", paramLabel = "LABEL", description = "Not the default one.")
    @Nullable String label;

    @Override
    public void run(Invocation usher) {
      ShareClient shares = ShareCommand.client(usher);
      List<Pairing> reached = shares.refresh();
      Report pairing = describe(shares.pairing(label), reached);
      List<Report> requests = shares.requests().stream().map(PairingCommands::describe).toList();
      if (usher.json()) {
        usher.print(pairing.with("requests", requests));
      } else {
        usher.print(pairing);
        requests.forEach(request -> usher.out().println(request.text().replace('\n', ' ')));
      }
    }
  }

  @Command(name = "agents", description = "List the pairings.")
  static final class Agents implements Subcommand {
    @Override
    public void run(Invocation usher) {
      ShareClient shares = ShareCommand.client(usher);
      List<Pairing> reached = shares.refresh();
      List<Report> all = shares.pairings().stream().map(one -> describe(one, reached)).toList();
      usher.printList("pairings", all, "No browser is paired. Run usher share pair.");
    }
  }

  @Command(name = "use", description = "Make a pairing the default.")
  static final class Use implements Subcommand {
    @Parameters(paramLabel = "LABEL", description = "Its label or id.")
    String label = "";

    @Override
    public void run(Invocation usher) {
      ShareClient shares = ShareCommand.client(usher);
      Pairing pairing = shares.pairing(label);
      shares.makeDefault(pairing);
      usher.print(new Report().with("default", pairing.label()));
    }
  }

  @Command(name = "revoke", description = "End a pairing. Logins already shared stay valid.")
  static final class Revoke implements Subcommand {
    @Parameters(arity = "0..1", paramLabel = "LABEL", description = "Not the default one.")
    @Nullable String label;

    @Override
    public void run(Invocation usher) {
      ShareClient shares = ShareCommand.client(usher);
      Pairing pairing = shares.pairing(label);
      if (!shares.revoke(pairing)) {
        usher.progress(
            "Its keys are gone, but the relay is down. usher share agents will tell it.");
      }
      usher.print(new Report().with("revoked", pairing.label()));
    }
  }

  @Command(name = "proxy", description = "Show a pairing's proxy, and the origins that use it.")
  static final class Proxy implements Subcommand {
    @Option(names = "--pairing", paramLabel = "LABEL", description = "Not the default one.")
    @Nullable String label;

    @Option(names = "--print", description = "Include its password, for your own driver.")
    boolean print;

    @Option(names = "--clear", description = "Ask for every origin without the proxy again.")
    boolean clear;

    @Override
    public void run(Invocation usher) {
      ShareClient shares = ShareCommand.client(usher);
      if (clear) {
        shares.clearProxiedOrigins(shares.pairing(label));
      }
      Pairing pairing = shares.pairing(label);
      Optional<ProxyServer> proxy = pairing.proxy();
      Optional<Secret> password = proxy.filter(unused -> print).flatMap(ProxyServer::password);
      usher.print(
          new Report()
              .with("origins", pairing.proxiedOrigins())
              .with("proxy", proxy.orElse(null))
              .with("username", proxy.flatMap(ProxyServer::username).orElse(null))
              .with("password", password.map(Secret::reveal).orElse(null)));
      if (proxy.isEmpty()) {
        usher.progress("No login has used the proxy yet. See usher share request --proxy.");
      }
    }
  }

  private static Report describe(Pairing pairing, List<Pairing> reached) {
    return new Report()
        .with("label", pairing.label())
        .with("pairing", pairing.id())
        .with("name", pairing.agentName())
        .with("default", pairing.isDefault())
        .with("fingerprint", pairing.fingerprint())
        .with("relay", pairing.relay())
        .with("reachable", reached.stream().anyMatch(other -> other.id().equals(pairing.id())));
  }

  private static Report describe(LoginRequest request) {
    return new Report()
        .with("request", request.id())
        .with("status", request.status())
        .with("origins", request.origins())
        .with("expires", request.expiresAt());
  }
}
