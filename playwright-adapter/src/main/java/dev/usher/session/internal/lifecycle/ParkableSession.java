package dev.usher.session.internal.lifecycle;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import dev.usher.handoff.Wiring;
import dev.usher.net.Origin;
import dev.usher.secret.internal.Redactor;
import dev.usher.session.Capture;
import dev.usher.session.ConsoleEntry;
import dev.usher.session.DialogEntry;
import dev.usher.session.DialogPolicy;
import dev.usher.session.NetworkEntry;
import dev.usher.session.Session;
import dev.usher.session.SessionOptions;
import dev.usher.session.internal.SessionInternals;
import dev.usher.session.internal.assist.PageAssist;
import dev.usher.session.internal.network.ContextNetwork;
import dev.usher.session.internal.parking.ParkedLabel;
import dev.usher.share.SharedLogin;
import dev.usher.state.BrowserState;
import dev.usher.token.Account;
import dev.usher.token.Login;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A session of a manager that parks. A call that needs the browser brings it back first, and one
 * that only asks about it does not. Two of these are equal if they stand for the same session.
 */
final class ParkableSession implements Session, SessionInternals {
  private final Parking parking;
  private final ParkedLabel label;
  private volatile Presence presence;

  ParkableSession(Parking parking, ParkedLabel label, Presence presence) {
    this.parking = parking;
    this.label = label;
    this.presence = presence;
  }

  private <T extends @Nullable Object> T use(Function<AgentSession, T> work) {
    Presence here = presence;
    Optional<ManagedSession> session = here.enter();
    while (session.isEmpty()) {
      here = parking.resume(label);
      presence = here;
      session = here.enter();
    }
    try {
      session.get().touch();
      return work.apply(session.get().agent());
    } finally {
      here.leave();
    }
  }

  private void act(Consumer<AgentSession> work) {
    use(
        live -> {
          work.accept(live);
          return live;
        });
  }

  /** The live session, which another holder may have brought back. */
  private Optional<AgentSession> peek() {
    if (presence.peek().isEmpty()) {
      parking.live(label).ifPresent(found -> presence = found);
    }
    return presence.peek().map(ManagedSession::agent);
  }

  /** It may be parked just as it is closed, and must then leave no row behind. */
  private void end(Consumer<ManagedSession> close) {
    Presence here = presence;
    here.peek().ifPresent(close);
    if (here.peek().isEmpty()) {
      parking.discard(label, close);
    }
  }

  @Override
  public String id() {
    return label.id();
  }

  @Override
  public Optional<String> owner() {
    return Optional.ofNullable(label.owner());
  }

  @Override
  public Optional<Account> account() {
    return peek()
        .map(AgentSession::account)
        .orElseGet(() -> Optional.ofNullable(label.account()).flatMap(parking::account));
  }

  @Override
  public boolean isParked() {
    return peek().isEmpty() && parking.isStored(label);
  }

  @Override
  public boolean isClosed() {
    // It may come back between the first look and the second.
    return peek()
        .map(AgentSession::isClosed)
        .orElseGet(() -> !parking.isStored(label) && peek().isEmpty());
  }

  @Override
  public boolean isTracing() {
    return peek().filter(AgentSession::isTracing).isPresent();
  }

  @Override
  public boolean isAttached() {
    return peek().filter(AgentSession::isAttached).isPresent();
  }

  @Override
  public boolean isFenced() {
    return peek().filter(AgentSession::isFenced).isPresent();
  }

  @Override
  public Redactor redactor() {
    return peek().map(AgentSession::redactor).orElseGet(Redactor::new);
  }

  @Override
  public boolean wasParked() {
    return peek().filter(AgentSession::wasParked).isPresent();
  }

  @Override
  public boolean tellOfReload() {
    return peek().map(AgentSession::tellOfReload).orElse(false);
  }

  @Override
  public void close() {
    end(ManagedSession::close);
  }

  @Override
  public void closeUnlessFenced() {
    end(ManagedSession::closeUnlessFenced);
  }

  @Override
  public Wiring wiring() {
    return use(AgentSession::wiring);
  }

  @Override
  public Page page() {
    return use(AgentSession::page);
  }

  @Override
  public BrowserContext context() {
    return use(AgentSession::context);
  }

  @Override
  public List<Page> tabs() {
    return use(AgentSession::tabs);
  }

  @Override
  public void selectTab(Page tab) {
    act(live -> live.selectTab(tab));
  }

  @Override
  public <T extends @Nullable Object> T call(Function<Page, T> work) {
    return use(live -> live.call(work));
  }

  @Override
  public void run(Consumer<Page> work) {
    act(live -> live.run(work));
  }

  @Override
  public void inject(BrowserState state) {
    act(live -> live.inject(state));
  }

  @Override
  public Capture capture() {
    return use(AgentSession::capture);
  }

  @Override
  public Capture capture(Collection<Origin> origins) {
    return use(live -> live.capture(origins));
  }

  @Override
  public void recreate(Consumer<SessionOptions.Builder> change) {
    act(live -> live.recreate(change));
  }

  @Override
  public void load(SharedLogin login) {
    act(live -> live.load(login));
  }

  @Override
  public void answerDialogs(DialogPolicy policy) {
    act(live -> live.answerDialogs(policy));
  }

  @Override
  public List<ConsoleEntry> consoleLog() {
    return use(AgentSession::consoleLog);
  }

  @Override
  public List<NetworkEntry> networkLog() {
    return use(AgentSession::networkLog);
  }

  @Override
  public List<DialogEntry> dialogLog() {
    return use(AgentSession::dialogLog);
  }

  @Override
  public void startTracing() {
    act(AgentSession::startTracing);
  }

  @Override
  public void stopTracing(Path file) {
    act(live -> live.stopTracing(file));
  }

  @Override
  public PageAssist assist() {
    return use(AgentSession::assist);
  }

  @Override
  public DialogPolicy dialogPolicy() {
    return use(AgentSession::dialogPolicy);
  }

  @Override
  public Optional<Login> login() {
    return use(AgentSession::login);
  }

  @Override
  public void keepLogin(Account account, BrowserState state) {
    act(live -> live.keepLogin(account, state));
  }

  @Override
  public ContextNetwork network() {
    return use(AgentSession::network);
  }

  @Override
  public Session live() {
    return use(AgentSession::live);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ParkableSession that && label.lineage().equals(that.label.lineage());
  }

  @Override
  public int hashCode() {
    return label.lineage().hashCode();
  }

  @Override
  public String toString() {
    return "Session[" + id() + account().map(account -> ", " + account).orElse("") + "]";
  }
}
