package dev.usher.cli.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.ProxyServer;
import dev.usher.token.Network;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that stand in for an env's {@code network}, where there is no adapter yet. */
public final class NetworkOptions {
  @Option(
      names = "--ca",
      paramLabel = "FILE",
      description = "A CA to trust for this site, in PEM or DER. Repeatable.")
  List<Path> authorities = new ArrayList<>();

  @Option(
      names = "--client-certificate",
      paramLabel = "FILE",
      description = "A PKCS #12 file to show to the site.")
  @Nullable Path certificate;

  @Option(
      names = "--client-certificate-password",
      paramLabel = "SOURCE",
      description = "Where that file's password is.")
  @Nullable String certificatePassword;

  @Option(
      names = "--basic",
      paramLabel = "NAME:SOURCE",
      description = "Pass an HTTP Basic gate in front of the site, as in gate:env:GATE_PASSWORD.")
  @Nullable String gate;

  @Option(
      names = "--proxy",
      paramLabel = "URL",
      description = "Reach the site through a proxy. Default: HTTPS_PROXY and the like.")
  @Nullable String proxy;

  public boolean isGiven() {
    return !forAdapter().isEmpty();
  }

  public Network network() {
    Network.Builder network = Network.builder();
    authorities.forEach(network::ca);
    if (certificate != null && certificatePassword != null) {
      network.clientCertificate(
          certificate, SourceOptions.parse("--client-certificate-password", certificatePassword));
    } else if (certificate != null) {
      network.clientCertificate(certificate);
    }
    gate()
        .ifPresent(pair -> network.basic(pair.get(0), SourceOptions.parse("--basic", pair.get(1))));
    if (proxy != null) {
      network.proxy(ProxyServer.of(proxy.replaceFirst("/$", "")));
    }
    return network.build();
  }

  /** The same settings as an adapter file has them, with paths that hold from any folder. */
  public Map<String, Object> forAdapter() {
    Map<String, Object> keys = new LinkedHashMap<>();
    List<String> files = authorities.stream().map(NetworkOptions::absolute).toList();
    if (!files.isEmpty()) {
      keys.put("ca", files.size() == 1 ? files.get(0) : files);
    }
    if (certificate != null) {
      keys.put(
          "clientCertificate",
          certificatePassword == null
              ? absolute(certificate)
              : withPassword("file", absolute(certificate), certificatePassword));
    } else if (certificatePassword != null) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT,
          "--client-certificate-password needs --client-certificate FILE.");
    }
    gate().ifPresent(pair -> keys.put("basic", withPassword("username", pair.get(0), pair.get(1))));
    if (proxy != null) {
      keys.put("proxy", proxy);
    }
    return keys;
  }

  private Optional<List<String>> gate() {
    if (gate != null && !gate.contains(":")) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT,
          "--basic takes a name and a source, as in gate:env:GATE_PASSWORD.");
    }
    return Optional.ofNullable(gate).map(text -> List.of(text.split(":", 2)));
  }

  private static Map<String, String> withPassword(String key, String value, String source) {
    Map<String, String> pair = new LinkedHashMap<>(Map.of(key, value));
    pair.put("password", SourceOptions.fromAnyFolder(source));
    return pair;
  }

  private static String absolute(Path file) {
    return file.toAbsolutePath().normalize().toString();
  }
}
