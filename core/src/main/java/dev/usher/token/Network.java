package dev.usher.token;

import dev.usher.net.ProxyServer;
import dev.usher.token.internal.NetworkSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to reach an env on a company network. It holds for the login's requests and for the
 * browsers of that env's sessions, and for no other env. Immutable.
 *
 * <pre>{@code
 * EnvSpec.builder("staging", "https://staging.example.com")
 *     .network(Network.builder().ca(Path.of("company-ca.pem")).build())
 * }</pre>
 *
 * <p>Files and sources are read when first needed, and again after five minutes. A CA or a client
 * certificate needs a browser that Usher has launched on this machine.
 */
public final class Network {
  static final Network DIRECT = builder().build();

  final NetworkSpec spec;

  private Network(NetworkSpec spec) {
    this.spec = spec;
  }

  /** Starts with no settings. */
  public static Builder builder() {
    return new Builder();
  }

  /** Collects the settings. */
  public static final class Builder {
    private final List<Path> authorities = new ArrayList<>();
    private NetworkSpec.@Nullable KeyFile clientCertificate;
    private NetworkSpec.@Nullable NamedSource gate;
    private @Nullable ProxyServer proxy;
    private NetworkSpec.@Nullable NamedSource proxyUser;
    private boolean trustsAny;

    private Builder() {}

    /**
     * Trusts the certificates in a PEM or DER file, besides those that Java trusts. Host names and
     * dates are still checked. It may be called for several files.
     */
    public Builder ca(Path file) {
      authorities.add(file);
      return this;
    }

    /** Shows the certificate in a PKCS #12 file to the env's origins, and to no other. */
    public Builder clientCertificate(Path file, CredentialSource password) {
      clientCertificate = new NetworkSpec.KeyFile(file, password);
      return this;
    }

    /** As {@link #clientCertificate(Path, CredentialSource)}, for a file with no password. */
    public Builder clientCertificate(Path file) {
      clientCertificate = new NetworkSpec.KeyFile(file, null);
      return this;
    }

    /** Passes an HTTP Basic gate that stands in front of the app and its API. */
    public Builder basic(String username, CredentialSource password) {
      gate = new NetworkSpec.NamedSource(username, password);
      return this;
    }

    /** Sends everything through a proxy. A session's own proxy comes before it. */
    public Builder proxy(ProxyServer proxy) {
      this.proxy = proxy;
      proxyUser = null;
      return this;
    }

    /** As {@link #proxy(ProxyServer)}, with a password that is read when it is needed. */
    public Builder proxy(ProxyServer proxy, String username, CredentialSource password) {
      this.proxy = proxy;
      proxyUser = new NetworkSpec.NamedSource(username, password);
      return this;
    }

    /** Checks no certificate, so anyone on the way can read the password. Prefer {@link #ca}. */
    public Builder unsafeTrustAnyCertificate() {
      trustsAny = true;
      return this;
    }

    /** The settings. */
    public Network build() {
      return new Network(
          new NetworkSpec(
              List.copyOf(authorities), clientCertificate, trustsAny, gate, proxy, proxyUser));
    }
  }
}
