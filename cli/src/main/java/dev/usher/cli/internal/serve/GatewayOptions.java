package dev.usher.cli.internal.serve;

import dev.usher.gateway.Gateway;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that runs a gateway. */
public final class GatewayOptions {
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

  /** A builder with whichever options were given. */
  public Gateway.Builder builder() {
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
    return builder;
  }
}
