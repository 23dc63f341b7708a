package dev.usher.session.internal.live;

import dev.usher.Registration;
import dev.usher.handoff.internal.SurfaceControl;
import dev.usher.handoff.internal.view.LiveView;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.router.SessionConnection;
import dev.usher.session.internal.protocol.PageHandle;
import dev.usher.session.internal.redact.SecretSeal;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A session as the lease and the gateway see it. */
public final class LiveSurface implements SurfaceControl {
  /** What only the session knows. Any thread may call, and no method waits for the agent's. */
  public interface Host {
    /** The session's present link. It must not change while the fence is up. */
    SessionConnection link();

    /** The tab that the agent works in, unless all are closed. */
    Optional<PageHandle> frontPage();

    String tenant();

    /** As {@link SurfaceControl#loggedIn}. */
    Optional<Boolean> loggedIn();

    /** Takes a value that a person put in a secret field, to keep it out of errors and traces. */
    void conceal(Secret value);

    void close();

    /** As {@link SurfaceControl#onClose}. */
    Registration onClose(Runnable action);
  }

  private final Host host;
  private final SecretSeal seal = new SecretSeal();
  private final AtomicReference<@Nullable SessionView> broadcast = new AtomicReference<>();
  private volatile @Nullable Takeover takeover;
  private volatile @Nullable PageHandle staged;

  public LiveSurface(Host host) {
    this.host = host;
  }

  @Override
  public String tenant() {
    return host.tenant();
  }

  @Override
  public synchronized void fence() {
    SessionConnection link = host.link();
    link.fence().raise();
    try {
      staged = host.frontPage().orElse(null);
      takeover = new Takeover(link, staged, host::conceal, this::refresh, this::emit);
    } catch (RuntimeException e) {
      link.fence().lower();
      throw e;
    }
    refresh();
  }

  @Override
  public synchronized void unfence() {
    Takeover ending = takeover;
    if (ending != null) {
      takeover = null;
      ending.end(seal);
      ending.link.fence().lower();
      refresh();
    }
  }

  @Override
  public LiveView show(Consumer<ViewUpdate> sink) {
    SessionView started = new SessionView(this, sink);
    SessionView replaced = broadcast.getAndSet(started);
    if (replaced != null) {
      replaced.close();
    }
    started.start();
    return started;
  }

  @Override
  public Optional<Origin> site() {
    return front().flatMap(page -> LiveFrames.originOf(page.mainFrame()));
  }

  @Override
  public boolean stagedPageOpen() {
    PageHandle page = staged;
    return page != null && page.isAlive() && host.link().isOpen();
  }

  @Override
  public Optional<Boolean> loggedIn() {
    takeover().ifPresent(Takeover::drain);
    return host.loggedIn();
  }

  @Override
  public void close() {
    host.close();
  }

  @Override
  public Registration onClose(Runnable action) {
    return host.onClose(action);
  }

  SessionConnection link() {
    return host.link();
  }

  Optional<Takeover> takeover() {
    return Optional.ofNullable(takeover);
  }

  /** The person's tab while they have the session, and the agent's otherwise. */
  Optional<PageHandle> front() {
    Takeover current = takeover;
    return current == null ? host.frontPage() : current.tabs.front();
  }

  private void refresh() {
    Optional.ofNullable(broadcast.get()).ifPresent(SessionView::refresh);
  }

  private void emit(ViewUpdate update) {
    Optional.ofNullable(broadcast.get()).ifPresent(current -> current.emit(update));
  }
}
