package dev.usher.bench.subject;

import dev.usher.session.OpenedAhead;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.token.Account;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import java.util.function.Consumer;

/** Usher with its default settings, as a program that opens one app would set it up. */
public final class Usher implements AutoCloseable {
  private final FrontendAdapter adapter;
  private final TokenManager tokens;
  private final SessionManager sessions;

  public Usher(App app) {
    this(app, settings -> {});
  }

  public Usher(App app, Consumer<SessionManager.Builder> settings) {
    adapter = app.adapter();
    tokens = TokenManager.builder().adapter(adapter).build();
    SessionManager.Builder builder = SessionManager.builder().tokens(tokens);
    settings.accept(builder);
    sessions = builder.build();
  }

  public Session open(String path) {
    return sessions.open(App.alice(adapter), path);
  }

  public Session open(Account account) {
    return sessions.open(account);
  }

  public void logOut(Account account) {
    tokens.logout(account);
  }

  public Session open(SessionOptions options) {
    return sessions.open(App.alice(adapter), "/", options);
  }

  public OpenedAhead openAhead(String path) {
    return sessions.openAhead(App.alice(adapter), path, SessionOptions.defaults(), 1);
  }

  public Session park(Session session) {
    sessions.park(session.id());
    return session;
  }

  public Session openAs(String user) {
    return sessions.open(adapter.env("local").user(user));
  }

  @Override
  public void close() {
    sessions.close();
    tokens.close();
  }
}
