package dev.usher.session.internal.lifecycle;

import dev.usher.Registration;
import dev.usher.UsherException;
import dev.usher.handoff.internal.Listable.Description;
import dev.usher.handoff.internal.SurfaceControl;
import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.LiveView;
import dev.usher.handoff.internal.view.ViewUpdate;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.router.SessionConnection;
import dev.usher.session.internal.live.LiveSurface;
import dev.usher.session.internal.login.LoginCheck;
import dev.usher.session.internal.login.LoginCheck.Verdict;
import dev.usher.session.internal.login.LoginKeeper;
import dev.usher.session.internal.protocol.PageHandle;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A session as a handoff sees it: one surface, whichever context the session is in. */
final class SessionSurface implements SurfaceControl {
  /** A page often redirects once more after the person's last click. */
  private static final Duration SETTLING = Duration.ofSeconds(3);

  private final ManagedSession session;
  private final LiveSurface live = new LiveSurface(new Host());
  private volatile @Nullable View view;

  SessionSurface(ManagedSession session) {
    this.session = session;
  }

  /** Points a watcher's picture at the session's new context. */
  void moved() {
    Optional.ofNullable(view).ifPresent(View::restart);
  }

  @Override
  public String tenant() {
    return session.tenant();
  }

  @Override
  public Optional<Description> describe() {
    String account = session.account().map(String::valueOf).orElse(null);
    return Optional.of(new Description(session.id(), null, account, session.options().owner()));
  }

  @Override
  public void fence() {
    session.inPlace(live::fence);
    session.keeper().ifPresent(LoginKeeper::doubtUser);
  }

  @Override
  public void unfence() {
    session.touch();
    // What a person sends is not seen, so they are taken to have changed something.
    session
        .account()
        .ifPresent(account -> session.shared().ahead().noteWrite(Origin.of(account.env().app())));
    live.unfence();
  }

  @Override
  public LiveView show(Consumer<ViewUpdate> sink) {
    View started = new View(sink);
    view = started;
    session
        .contextSource()
        .liveUrl()
        .ifPresent(url -> sink.accept(new ViewUpdate.Embed(url.reveal())));
    return started;
  }

  @Override
  public Optional<Origin> site() {
    return live.site();
  }

  @Override
  public boolean stagedPageOpen() {
    return live.stagedPageOpen();
  }

  @Override
  public Optional<Boolean> loggedIn() {
    return live.loggedIn();
  }

  @Override
  public void close() {
    session.close();
  }

  @Override
  public Registration onClose(Runnable action) {
    // Cancelling a plain dependent would leave its action on the session's future. anyOf unlinks
    // it.
    CompletableFuture<Void> withdrawn = new CompletableFuture<>();
    Futures.ignore(CompletableFuture.anyOf(session.ended(), withdrawn).thenRun(action));
    return () -> withdrawn.cancel(false);
  }

  private final class View implements LiveView {
    private final Consumer<ViewUpdate> sink;
    private LiveView current;
    private boolean closed;

    View(Consumer<ViewUpdate> sink) {
      this.sink = sink;
      current = live.show(sink);
    }

    synchronized void restart() {
      if (!closed) {
        current = live.show(sink);
      }
    }

    @Override
    public synchronized void send(Input input) {
      current.send(input);
    }

    @Override
    public synchronized void releaseHeld() {
      current.releaseHeld();
    }

    @Override
    public synchronized void close() {
      closed = true;
      current.close();
    }
  }

  private final class Host implements LiveSurface.Host {
    @Override
    public SessionConnection link() {
      return session.lastContext().link();
    }

    @Override
    public Optional<PageHandle> frontPage() {
      return session.lastContext().currentPage();
    }

    @Override
    public String tenant() {
      return session.tenant();
    }

    @Override
    public Optional<Boolean> loggedIn() {
      try {
        return session
            .account()
            .map(account -> new LoginCheck(account.env().adapter()))
            .filter(LoginCheck::exists)
            .map(check -> check.awaitLoggedIn(session.context(), SETTLING) == Verdict.IN);
      } catch (UsherException e) {
        return Optional.empty();
      }
    }

    @Override
    public void conceal(Secret value) {
      session.redactor().add(value);
    }

    @Override
    public void close() {
      session.close();
    }

    @Override
    public Registration onClose(Runnable action) {
      return SessionSurface.this.onClose(action);
    }
  }
}
