package dev.usher.gateway.internal.proxy;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jetty.util.InetAddressPattern;

/** Where the proxy may connect: to public addresses, and to ranges that the operator allows. */
public final class AddressPolicy {
  private static final Pattern RANGE =
      Pattern.compile("(\\d{1,3}(\\.\\d{1,3}){3}|[0-9a-fA-F]*:[0-9a-fA-F:]+)(/\\d{1,3})?");
  private static final Predicate<InetAddress> GLOBAL_IPV6 = range("2000::/3");

  /** IANA's special-purpose ranges, tunnels that embed an IPv4 address, and Azure's host. */
  private static final List<Predicate<InetAddress>> RESERVED =
      Stream.of(
              "0.0.0.0/8",
              "10.0.0.0/8",
              "100.64.0.0/10",
              "127.0.0.0/8",
              "168.63.129.16/32",
              "169.254.0.0/16",
              "172.16.0.0/12",
              "192.0.0.0/24",
              "192.0.2.0/24",
              "192.88.99.0/24",
              "192.168.0.0/16",
              "198.18.0.0/15",
              "198.51.100.0/24",
              "203.0.113.0/24",
              "224.0.0.0/3",
              "2001::/23",
              "2001:db8::/32",
              "2002::/16",
              "3fff::/20")
          .map(AddressPolicy::range)
          .toList();

  /** Looks a host up. */
  public interface Resolver {
    InetAddress[] resolve(String host) throws UnknownHostException;
  }

  private final List<Predicate<InetAddress>> allowed;
  private final Resolver resolver;

  public AddressPolicy(List<Predicate<InetAddress>> allowed, Resolver resolver) {
    this.allowed = List.copyOf(allowed);
    this.resolver = resolver;
  }

  /** Reads one address, or a range such as {@code 10.0.0.0/8}. */
  public static Predicate<InetAddress> range(String text) {
    try {
      if (RANGE.matcher(text).matches()) {
        return InetAddressPattern.from(text);
      }
    } catch (IllegalArgumentException e) {
      throw notARange(text);
    }
    throw notARange(text);
  }

  private static UsherException notARange(String text) {
    return new UsherException(
        ErrorCode.INVALID_CONFIG, text + " is not an IP address or a range such as 10.0.0.0/8.");
  }

  /**
   * The host's addresses that may be used. Connect to one of these, never to the name: a second
   * look-up could give another answer.
   */
  public List<InetAddress> usable(String host) {
    try {
      return Arrays.stream(resolver.resolve(host)).filter(this::permits).toList();
    } catch (UnknownHostException e) {
      return List.of();
    }
  }

  private boolean permits(InetAddress address) {
    boolean isPublic =
        (address instanceof Inet4Address || GLOBAL_IPV6.test(address))
            && RESERVED.stream().noneMatch(range -> range.test(address));
    return isPublic || allowed.stream().anyMatch(range -> range.test(address));
  }
}
