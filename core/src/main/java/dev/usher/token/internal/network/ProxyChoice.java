package dev.usher.token.internal.network;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.net.ProxyServer;
import dev.usher.secret.Secret;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/**
 * The proxy that the environment variables name for an origin, read as Chromium reads them.
 *
 * @param variables the process's environment
 */
public record ProxyChoice(Map<String, String> variables) {
  public static final ProxyChoice OF_PROCESS = new ProxyChoice(System.getenv());

  private static final Pattern ADDRESS = Pattern.compile("(?i)(?:([a-z0-9]+)://)?(.+)");
  private static final Pattern EXCEPTION =
      Pattern.compile("(?:(https?)://)?(?:\\[(.+)]|([^:]+|.*:.*:.*?))(?::(\\d+))?");
  private static final Pattern BLOCK = Pattern.compile("\\[?([\\da-f:.]+)]?/(\\d{1,3})");

  /** This machine is always reached directly. */
  public Optional<ProxyServer> forOrigin(Origin origin) {
    boolean isExcepted =
        variable("no_proxy").stream()
            .flatMap(list -> Arrays.stream(list.toLowerCase(Locale.ROOT).split("[,;\\s]+")))
            .anyMatch(rule -> excepts(rule, origin));
    if (origin.isLoopback() || isExcepted) {
      return Optional.empty();
    }
    return Stream.of("all_proxy", origin.scheme() + "_proxy")
        .flatMap(name -> variable(name).map(value -> server(name, value)).stream())
        .findFirst();
  }

  /** The proxy as Java's sockets take it. */
  public static Proxy forSockets(ProxyServer proxy) {
    Proxy.Type type =
        "http".equals(proxy.address().getScheme()) ? Proxy.Type.HTTP : Proxy.Type.SOCKS;
    return new Proxy(
        type, new InetSocketAddress(proxy.address().getHost(), proxy.address().getPort()));
  }

  /** The value of {@code Proxy-Authorization}, if the proxy has a user. */
  public static Optional<Secret> authorization(ProxyServer proxy) {
    return proxy
        .username()
        .map(name -> new BasicCredentials(name, proxy.password().orElse(Secret.of(""))).header());
  }

  private Optional<String> variable(String name) {
    return Stream.of(name, name.toUpperCase(Locale.ROOT))
        .map(spelling -> variables.getOrDefault(spelling, "").strip())
        .filter(value -> !value.isEmpty())
        .findFirst();
  }

  private static ProxyServer server(String variable, String value) {
    Matcher parts = ADDRESS.matcher(value);
    String scheme =
        parts.matches() && parts.group(1) != null
            ? parts.group(1).toLowerCase(Locale.ROOT)
            : "http";
    HttpUrl url = parts.matches() ? HttpUrl.parse("http://" + parts.group(2)) : null;
    if (url == null || !scheme.matches("http|socks(5h?)?")) {
      // The value is not echoed: it may hold a password.
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "The environment variable %s must be http://HOST:PORT or socks5://HOST:PORT. Correct it, or give the env a proxy of its own."
              .formatted(variable.toUpperCase(Locale.ROOT)));
    }
    String host = url.host().contains(":") ? "[" + url.host() + "]" : url.host();
    if (!scheme.equals("http")) {
      return ProxyServer.of("socks5://" + host + ":" + (url.port() == 80 ? 1080 : url.port()));
    }
    ProxyServer proxy = ProxyServer.of("http://" + host + ":" + url.port());
    return url.username().isEmpty()
        ? proxy
        : proxy.withCredentials(url.username(), Secret.of(url.password()));
  }

  /** A name stands for every host that ends with it, and an address only for itself. */
  private static boolean excepts(String rule, Origin origin) {
    Matcher block = BLOCK.matcher(rule);
    if (block.matches()) {
      return isInBlock(origin.host(), block.group(1), Integer.parseInt(block.group(2)));
    }
    Matcher parts = EXCEPTION.matcher(rule);
    if (!parts.matches()
        || (parts.group(1) != null && !parts.group(1).equals(origin.scheme()))
        || (parts.group(4) != null && !parts.group(4).equals(Integer.toString(origin.port())))) {
      return false;
    }
    String host = parts.group(2) != null ? parts.group(2) : parts.group(3);
    if (host.equals("<local>")) {
      return !origin.host().matches(".*[.:].*");
    }
    String pattern =
        Arrays.stream(host.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(".*"));
    return origin.host().matches(isAddress(host) ? pattern : ".*" + pattern);
  }

  private static boolean isAddress(String host) {
    return host.matches("((25[0-5]|2[0-4]\\d|1?\\d?\\d)(\\.(?!$)|$)){4}|[\\da-f]*:[\\da-f:.]+");
  }

  private static boolean isInBlock(String host, String start, int bits) {
    if (!isAddress(host) || !isAddress(start)) {
      return false;
    }
    try {
      byte[] address = InetAddress.getByName(host).getAddress();
      byte[] first = InetAddress.getByName(start).getAddress();
      int differing = new BigInteger(1, address).xor(new BigInteger(1, first)).bitLength();
      return address.length == first.length && differing <= address.length * 8 - bits;
    } catch (UnknownHostException malformed) {
      return false;
    }
  }

  @Override
  public String toString() {
    return "ProxyChoice";
  }
}
