package dev.usher.net;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.Secret;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A proxy that a session, and the login behind it, send all their traffic through. */
public final class ProxyServer {
  private final URI address;
  private final @Nullable String username;
  private final @Nullable Secret password;

  private ProxyServer(URI address, @Nullable String username, @Nullable Secret password) {
    this.address = address;
    this.username = username;
    this.password = password;
  }

  /**
   * A proxy at {@code http://host:port} or {@code socks5://host:port}.
   *
   * @throws UsherException {@code invalid_config} for any other form, a password in it included
   */
  public static ProxyServer of(String address) {
    URI uri;
    try {
      uri = new URI(address.strip().toLowerCase(Locale.ROOT));
    } catch (URISyntaxException e) {
      throw malformed();
    }
    boolean known = "http".equals(uri.getScheme()) || "socks5".equals(uri.getScheme());
    if (!known || uri.getHost() == null || uri.getPort() < 0 || uri.getUserInfo() != null) {
      throw malformed();
    }
    return new ProxyServer(URI.create(uri.getScheme() + "://" + uri.getAuthority()), null, null);
  }

  private static UsherException malformed() {
    return new UsherException(
        ErrorCode.INVALID_CONFIG,
        "A proxy address is http://host:port or socks5://host:port."
            + " Pass a user name and password to withCredentials, not in the address.");
  }

  /**
   * The same proxy with Basic authentication.
   *
   * @throws UsherException {@code invalid_config} for SOCKS, where Chromium sends no credentials
   */
  public ProxyServer withCredentials(String username, Secret password) {
    if (!address.getScheme().equals("http")) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "Chromium cannot log in to the SOCKS proxy " + address + ". Use an http proxy.");
    }
    return new ProxyServer(address, username, password);
  }

  /** The scheme, host and port. */
  public URI address() {
    return address;
  }

  /** The user name, if the proxy wants one. */
  public Optional<String> username() {
    return Optional.ofNullable(username);
  }

  /** The password, if the proxy wants one. */
  public Optional<Secret> password() {
    return Optional.ofNullable(password);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ProxyServer that
        && address.equals(that.address)
        && Objects.equals(username, that.username)
        && Objects.equals(password, that.password);
  }

  @Override
  public int hashCode() {
    return Objects.hash(address, username);
  }

  @Override
  public String toString() {
    return address.toString();
  }
}
