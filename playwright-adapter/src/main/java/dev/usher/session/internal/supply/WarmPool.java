package dev.usher.session.internal.supply;

import dev.usher.UsherException;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.context.Device;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.driver.launch.BrowserHost;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where contexts come from. A few are made ahead, like the last two that were asked for, so that an
 * open has only to navigate. A context that has been taken never comes back.
 */
public final class WarmPool implements BrowserSupply {
  private static final Logger LOG = LoggerFactory.getLogger(WarmPool.class);

  private final BrowserHost host;

  private final Executor workers;
  private final int size;
  private final Deque<SessionContext> ready = new ArrayDeque<>();
  private @Nullable Device latest;
  private int making;

  WarmPool(BrowserHost host, int size, Executor workers) {
    this.host = host;
    this.size = size;
    this.workers = workers;
  }

  @Override
  public ContextSource contextSource() {
    return this::take;
  }

  @Override
  public void start() {
    host.start();
  }

  /** An unused context: a ready one if it fits, and otherwise a new one. It never waits for one. */
  SessionContext take(Device device) {
    SessionContext warm = poll(device);
    return warm != null ? warm : SessionContext.create(host, device);
  }

  /** Makes contexts in the background. Call it after an open, so as not to compete with it. */
  @Override
  public synchronized void refill(Device device) {
    boolean repeated = latest == null || latest.equals(device);
    latest = device;
    // Sessions that each have a proxy of their own would otherwise each waste a context.
    // One that records would leave a video of nothing.
    if (!repeated || device.emulation().videos() != null) {
      return;
    }
    for (SessionContext context : List.copyOf(ready)) {
      if (!context.link().isOpen() || !context.device().equals(device)) {
        ready.remove(context);
        workers.execute(context::close);
      }
    }
    for (; ready.size() + making < size; making++) {
      workers.execute(() -> make(device));
    }
  }

  public synchronized int ready() {
    return ready.size();
  }

  private synchronized @Nullable SessionContext poll(Device device) {
    for (SessionContext context : ready) {
      if (context.device().equals(device) && context.link().isOpen()) {
        ready.remove(context);
        return context;
      }
    }
    return null;
  }

  private void make(Device device) {
    SessionContext made = null;
    try {
      made = SessionContext.create(host, device);
      Futures.ignore(made.storageWatch().start());
    } catch (UsherException e) {
      LOG.debug("Could not make a context ahead; the next open will report why: {}", e.code());
    } finally {
      arrived(made);
    }
  }

  private synchronized void arrived(@Nullable SessionContext made) {
    making--;
    if (made != null) {
      ready.addLast(made);
    }
  }
}
