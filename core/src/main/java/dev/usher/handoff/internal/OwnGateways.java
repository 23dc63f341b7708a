package dev.usher.handoff.internal;

import dev.usher.Registration;
import dev.usher.net.Origin;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import okhttp3.HttpUrl;

/**
 * The gateways running in this process, which no session's browser may open: an agent that holds a
 * link could otherwise play the person. The list is process-wide because any session would do for
 * that, not only the fenced one. A gateway is known by its public URL, and by its port under any
 * name for this machine.
 */
public final class OwnGateways {
  private record Address(URI publicUrl, int port) {}

  private static final List<Address> ADDRESSES = new CopyOnWriteArrayList<>();
  private static final List<Runnable> WATCHERS = new CopyOnWriteArrayList<>();

  private OwnGateways() {}

  /**
   * Runs an action now if a gateway is listed, and within each later {@link #add}, so that a
   * program with no gateway pays nothing for the block. A race may run it twice, never not at all.
   */
  public static Registration whenAny(Runnable action) {
    WATCHERS.add(action);
    if (!ADDRESSES.isEmpty()) {
      action.run();
    }
    return () -> WATCHERS.remove(action);
  }

  public static Registration add(URI publicUrl, int port) {
    Address address = new Address(publicUrl, port);
    ADDRESSES.add(address);
    WATCHERS.forEach(Runnable::run);
    // Two gateways may have one URL, so a second close must not take the other's entry.
    AtomicBoolean listed = new AtomicBoolean(true);
    return () -> {
      if (listed.getAndSet(false)) {
        ADDRESSES.remove(address);
      }
    };
  }

  /** Whether a URL is at or under a gateway's public URL, or on the port where it listens. */
  public static boolean serves(String url) {
    HttpUrl parsed = ADDRESSES.isEmpty() ? null : HttpUrl.parse(url);
    if (parsed == null) {
      return false;
    }
    Origin origin = Origin.of(url);
    String path = ("/" + String.join("/", parsed.pathSegments()) + "/").replaceAll("/+", "/");
    return ADDRESSES.stream()
        .anyMatch(
            own ->
                (Origin.of(own.publicUrl()).equals(origin)
                        && path.startsWith(own.publicUrl().getPath()))
                    || (own.port() == parsed.port()
                        && (origin.isLoopback() || isThisMachine(parsed.host()))));
  }

  private static boolean isThisMachine(String host) {
    try {
      for (InetAddress address : InetAddress.getAllByName(host)) {
        if (address.isLoopbackAddress()
            || address.isAnyLocalAddress()
            || NetworkInterface.getByInetAddress(address) != null) {
          return true;
        }
      }
      return false;
    } catch (IOException unknownHere) {
      return false;
    }
  }
}
