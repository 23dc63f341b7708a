package dev.usher.cli.internal.serve;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.Invocation;
import dev.usher.gateway.Gateway;
import dev.usher.gateway.OwnerPageOptions;
import dev.usher.internal.Home;
import dev.usher.secret.Secret;
import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that runs a gateway. */
public final class GatewayOptions {
  private static final String OWNER_PASSCODE = "USHER_OWNER_PASSCODE";

  @Option(names = "--port", paramLabel = "N", description = "The gateway's port; 0 picks one.")
  @Nullable Integer port;

  @Option(
      names = "--public-url",
      paramLabel = "URL",
      description = "Where people reach the gateway: https, or loopback.")
  @Nullable String publicUrl;

  @Option(
      names = "--bind",
      paramLabel = "ADDRESS",
      description = "The address to listen on. Default: 127.0.0.1.")
  @Nullable String address;

  @Option(
      names = "--node-url",
      paramLabel = "URL",
      description = "Where other gateways on the store reach this one. Default: where it listens.")
  @Nullable URI nodeUrl;

  @Option(
      names = "--tls-cert",
      paramLabel = "FILE",
      description = "Serve https with this PEM certificate chain.")
  @Nullable Path certificate;

  @Option(
      names = "--tls-key",
      paramLabel = "FILE",
      description = "The certificate's PEM key. Default: in the same file.")
  @Nullable Path key;

  @Option(
      names = "--owner-page",
      description = "Serve the owner's page, behind the passcode in " + OWNER_PASSCODE + ".")
  boolean ownerPage;

  /** A builder with whichever options were given, which serves any link of the store. */
  public Gateway.Builder builder(Invocation usher) {
    Gateway.Builder builder = builder().cluster(usher.store());
    if (ownerPage) {
      builder.ownerPage(OwnerPageOptions.builder(ownerPasscode()).tenant(usher.tenant()).build());
    }
    return nodeUrl == null ? builder : builder.nodeUrl(nodeUrl);
  }

  private static Secret ownerPasscode() {
    String unset = "--owner-page needs a passcode. Put one in the variable " + OWNER_PASSCODE + ".";
    return Home.variable(OWNER_PASSCODE)
        .map(Secret::of)
        .orElseThrow(() -> new UsherException(ErrorCode.INVALID_CONFIG, unset));
  }

  private Gateway.Builder builder() {
    Gateway.Builder builder = Gateway.builder();
    if (port != null) {
      builder.port(port);
    }
    if (publicUrl != null) {
      builder.publicUrl(publicUrl);
    }
    if (address != null) {
      builder.bindAddress(address);
    }
    if (certificate != null) {
      builder.tls(certificate, key == null ? certificate : key);
    } else if (key != null) {
      throw new UsherException(ErrorCode.INVALID_CONFIG, "--tls-key needs --tls-cert.");
    }
    return builder;
  }
}
