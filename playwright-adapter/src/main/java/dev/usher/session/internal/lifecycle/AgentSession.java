package dev.usher.session.internal.lifecycle;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.WaitUntilState;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.Wiring;
import dev.usher.internal.Threads;
import dev.usher.net.Origin;
import dev.usher.secret.internal.Redactor;
import dev.usher.session.Capture;
import dev.usher.session.ConsoleEntry;
import dev.usher.session.DialogEntry;
import dev.usher.session.DialogPolicy;
import dev.usher.session.NetworkEntry;
import dev.usher.session.Session;
import dev.usher.session.SessionOptions;
import dev.usher.session.internal.SessionAccess;
import dev.usher.session.internal.SessionInternals;
import dev.usher.session.internal.assist.PageAssist;
import dev.usher.session.internal.context.CapturedState;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.context.SessionSettings;
import dev.usher.session.internal.context.StateCapture;
import dev.usher.session.internal.login.LoginKeeper;
import dev.usher.session.internal.login.SharedLogins;
import dev.usher.session.internal.network.ContextNetwork;
import dev.usher.session.internal.protocol.BrowserHandle;
import dev.usher.share.SharedLogin;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import dev.usher.state.internal.StateSecrets;
import dev.usher.token.Account;
import dev.usher.token.Login;
import dev.usher.token.internal.BrowserLogin;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A session as its agent sees it: each call is queued, and refused while a person has the page. */
public final class AgentSession implements Session, SessionInternals {
  private final ManagedSession session;
  private final Supplier<Wiring> wiring;
  private final ReentrantLock turn = new ReentrantLock(true);
  private @Nullable PageAssist assist;

  AgentSession(ManagedSession session, Supplier<Wiring> wiring) {
    this.session = session;
    this.wiring = wiring;
  }

  @Override
  public String id() {
    return session.id();
  }

  @Override
  public Wiring wiring() {
    return wiring.get();
  }

  @Override
  public Optional<String> owner() {
    return Optional.ofNullable(session.options().owner());
  }

  @Override
  public Optional<Account> account() {
    return session.account();
  }

  @Override
  public Page page() {
    return inTurn(SessionContext::page);
  }

  @Override
  public BrowserContext context() {
    session.touch();
    return session.context().playwright();
  }

  @Override
  public List<Page> tabs() {
    return asAgent(SessionContext::tabs);
  }

  @Override
  public void selectTab(Page tab) {
    act(
        context -> {
          if (!context.tabs().contains(tab)) {
            throw new UsherException(
                ErrorCode.NOT_FOUND,
                "That page is not an open tab of session " + id() + ". Pick one from tabs().");
          }
          context.select(tab);
          tab.bringToFront();
        });
  }

  @Override
  public <T extends @Nullable Object> T call(Function<Page, T> work) {
    return asAgent(context -> work.apply(context.page()));
  }

  @Override
  public void run(Consumer<Page> work) {
    act(context -> work.accept(context.page()));
  }

  @Override
  public void inject(BrowserState state) {
    act(
        context -> {
          StateSecrets.addTo(session.redactor(), state);
          session.keeper().ifPresent(LoginKeeper::doubtUser);
          List<Cookie> refused = context.inject(state);
          if (!refused.isEmpty()) {
            throw new UsherException(
                ErrorCode.INVALID_ARGUMENT,
                "The browser refused %s. Check the name, value and prefix. All else was injected."
                    .formatted(refused));
          }
        });
  }

  @Override
  public Capture capture() {
    return read(StateCapture::ofAll);
  }

  @Override
  public Capture capture(Collection<Origin> origins) {
    return read(context -> StateCapture.of(context, origins));
  }

  @Override
  public void recreate(Consumer<SessionOptions.Builder> change) {
    act(
        old -> {
          SessionSettings before = session.options();
          SessionOptions.Builder builder = SessionAccess.get().options(before).toBuilder();
          change.accept(builder);
          SessionSettings after = SessionAccess.get().settings(builder.build());
          if (!Objects.equals(before.id(), after.id())
              || !Objects.equals(before.owner(), after.owner())) {
            throw new UsherException(
                ErrorCode.INVALID_CONFIG,
                "A session keeps its id and its owner. Open another one to change them.");
          }
          String url = old.page().url();
          session.moveTo(after, capture().state());
          if (Origin.parse(url).isPresent()) {
            session.navigate(url, WaitUntilState.LOAD);
          }
        });
  }

  @Override
  public void load(SharedLogin login) {
    act(context -> SharedLogins.load(session, login, capture().state()));
  }

  @Override
  public void answerDialogs(DialogPolicy policy) {
    session.answerDialogs(policy);
  }

  @Override
  public List<ConsoleEntry> consoleLog() {
    return session.currentLogs().console();
  }

  @Override
  public List<NetworkEntry> networkLog() {
    return session.currentLogs().network();
  }

  @Override
  public List<DialogEntry> dialogLog() {
    return session.currentLogs().dialogs();
  }

  @Override
  public void startTracing() {
    act(session.trace()::start);
  }

  @Override
  public void stopTracing(Path file) {
    act(context -> session.saveTrace(file));
  }

  @Override
  public boolean isTracing() {
    return session.trace().isOn();
  }

  @Override
  public boolean isClosed() {
    return session.isClosed();
  }

  @Override
  public void close() {
    session.close();
  }

  @Override
  public Redactor redactor() {
    return session.redactor();
  }

  @Override
  public PageAssist assist() {
    BrowserHandle control = session.context().control();
    if (assist == null || !assist.serves(control)) {
      assist = new PageAssist(control, session.logs());
    }
    return assist;
  }

  @Override
  public DialogPolicy dialogPolicy() {
    return session.options().dialogs();
  }

  @Override
  public Optional<Login> login() {
    return session.keeper().map(LoginKeeper::login);
  }

  @Override
  public void keepLogin(Account account, BrowserState state) {
    BrowserLogin made = new BrowserLogin(state, session.options().device().client());
    act(context -> session.login().adopt(session, account, made));
  }

  @Override
  public ContextNetwork network() {
    return session.context().network();
  }

  @Override
  public boolean isAttached() {
    return session.isAttached();
  }

  @Override
  public boolean isFenced() {
    return session.isFenced();
  }

  @Override
  public Session live() {
    return this;
  }

  @Override
  public boolean wasParked() {
    return session.parking().resumed;
  }

  @Override
  public boolean tellOfReload() {
    return session.parking().reloadUntold.getAndSet(false);
  }

  @Override
  public void closeUnlessFenced() {
    session.closeUnlessFenced();
  }

  @Override
  public String toString() {
    return "Session[" + id() + account().map(account -> ", " + account).orElse("") + "]";
  }

  /** Whether some thread is at work in it, even if that work is not in the browser just now. */
  boolean isBusy() {
    return turn.isLocked();
  }

  /** The library reads past the fence, so a reading that overlaps a person's time is dropped. */
  private Capture read(Function<SessionContext, CapturedState> reading) {
    return asAgent(
        context -> {
          long epoch = context.link().fence().epoch();
          session.refuseIfFenced();
          CapturedState capture = reading.apply(context);
          if (context.link().fence().epoch() != epoch) {
            throw session.fenced();
          }
          StateSecrets.addTo(session.redactor(), capture.state());
          return SessionAccess.get().capture(capture);
        });
  }

  private void act(Consumer<SessionContext> work) {
    asAgent(
        context -> {
          work.accept(context);
          return context;
        });
  }

  private <T extends @Nullable Object> T asAgent(Function<SessionContext, T> work) {
    return inTurn(
        context -> {
          session.refuseIfFenced();
          return work.apply(context);
        });
  }

  private <T extends @Nullable Object> T inTurn(Function<SessionContext, T> work) {
    try {
      turn.lockInterruptibly();
    } catch (InterruptedException e) {
      throw Threads.interrupted("waiting for a turn in session " + id(), e);
    }
    try {
      return work.apply(session.context());
    } finally {
      session.touch();
      turn.unlock();
    }
  }
}
