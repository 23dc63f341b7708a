package dev.usher.adapters.internal.file;

import dev.usher.UsherException;
import dev.usher.adapters.internal.source.SourceSyntax;
import dev.usher.adapters.internal.template.OsVariables;
import dev.usher.adapters.internal.template.Template;
import dev.usher.adapters.internal.yaml.Node;
import dev.usher.net.ProxyServer;
import dev.usher.token.CredentialSource;
import dev.usher.token.Network;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads an env's {@code network}. */
record NetworkReader(SourceSyntax sources) {
  private static final List<String> KEYS =
      List.of("ca", "clientCertificate", "basic", "proxy", "unsafeTrustAnyCertificate");

  Network read(Node node) {
    Network.Builder network = Network.builder();
    node.allowing(KEYS)
        .find("ca")
        .ifPresent(files -> files.items().forEach(it -> network.ca(path(it))));
    node.find("clientCertificate").ifPresent(it -> clientCertificate(it, network));
    node.find("basic")
        .map(it -> it.allowing(List.of("username", "password")))
        .ifPresent(
            it -> network.basic(text(it.require("username")), source(it.require("password"))));
    node.find("proxy").ifPresent(it -> proxy(it, network));
    if (node.find("unsafeTrustAnyCertificate").map(Node::flag).orElse(false)) {
      network.unsafeTrustAnyCertificate();
    }
    return network.build();
  }

  private void clientCertificate(Node node, Network.Builder network) {
    Path file =
        path(node.isMap() ? node.allowing(List.of("file", "password")).require("file") : node);
    Optional.of(node)
        .filter(Node::isMap)
        .flatMap(it -> it.find("password"))
        .ifPresentOrElse(
            it -> network.clientCertificate(file, source(it)),
            () -> network.clientCertificate(file));
  }

  private void proxy(Node node, Network.Builder network) {
    Node url =
        node.isMap() ? node.allowing(List.of("url", "username", "password")).require("url") : node;
    ProxyServer proxy = at(url, text(url).replaceFirst("/$", ""), ProxyServer::of);
    if (node.isMap() && node.entries().size() > 1) {
      network.proxy(proxy, text(node.require("username")), source(node.require("password")));
    } else {
      network.proxy(proxy);
    }
  }

  private String text(Node node) {
    String text = Template.parse(node.text().strip(), node.position()).text(sources.os());
    OsVariables.requireSet(text, node.position());
    return text;
  }

  private Path path(Node node) {
    return at(node, text(node), sources::path);
  }

  private CredentialSource source(Node node) {
    return at(node, node.text(), sources::parse);
  }

  private static <T> T at(Node node, String text, Function<String, T> reader) {
    try {
      return reader.apply(text);
    } catch (UsherException e) {
      throw node.error(String.valueOf(e.getMessage()));
    }
  }
}
