package dev.usher.handoff.internal;

import dev.usher.Registration;
import dev.usher.net.Origin;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import okhttp3.HttpUrl;

/**
 * The gateways running in this process, which no session's browser may open: an agent that holds a
 * link could otherwise play the person. The list is process-wide because any session would do for
 * that, not only the fenced one. Other names for a gateway's address need no entry, since its
 * socket accepts the public origin alone.
 */
public final class OwnGateways {
  private static final List<URI> PUBLIC_URLS = new CopyOnWriteArrayList<>();
  private static final List<Runnable> WATCHERS = new CopyOnWriteArrayList<>();

  private OwnGateways() {}

  /**
   * Runs an action now if a gateway is listed, and within each later {@link #add}, so that a
   * program with no gateway pays nothing for the block. A race may run it twice, never not at all.
   */
  public static Registration whenAny(Runnable action) {
    WATCHERS.add(action);
    if (!PUBLIC_URLS.isEmpty()) {
      action.run();
    }
    return () -> WATCHERS.remove(action);
  }

  public static Registration add(URI publicUrl) {
    PUBLIC_URLS.add(publicUrl);
    WATCHERS.forEach(Runnable::run);
    // Two gateways may have one URL, so a second close must not take the other's entry.
    AtomicBoolean listed = new AtomicBoolean(true);
    return () -> {
      if (listed.getAndSet(false)) {
        PUBLIC_URLS.remove(publicUrl);
      }
    };
  }

  /** Whether a URL is at or under a gateway's public URL. */
  public static boolean serves(String url) {
    HttpUrl parsed = PUBLIC_URLS.isEmpty() ? null : HttpUrl.parse(url);
    if (parsed == null) {
      return false;
    }
    Origin origin = Origin.of(url);
    String path = ("/" + String.join("/", parsed.pathSegments()) + "/").replaceAll("/+", "/");
    return PUBLIC_URLS.stream()
        .anyMatch(root -> Origin.of(root).equals(origin) && path.startsWith(root.getPath()));
  }
}
