package dev.usher.token.internal;

import dev.usher.net.ProxyServer;
import dev.usher.token.CredentialSource;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An env's network settings as they were declared, with nothing read yet. */
public record NetworkSpec(
    List<Path> authorities,
    @Nullable KeyFile clientCertificate,
    boolean trustsAny,
    @Nullable NamedSource gate,
    @Nullable ProxyServer proxy,
    @Nullable NamedSource proxyUser) {
  public static final NetworkSpec NONE = new NetworkSpec(List.of(), null, false, null, null, null);

  /** A PKCS #12 file, and where its password is if it has one. */
  public record KeyFile(Path file, @Nullable CredentialSource password) {}

  /** A user name, and where its password is. */
  public record NamedSource(String username, CredentialSource password) {}
}
