package dev.usher.session;

import java.util.function.Supplier;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One manager for a test class. It closes the sessions that each test leaves open. */
final class TestBrowser implements BeforeAllCallback, AfterEachCallback, AfterAllCallback {
  private final Supplier<SessionManager.Builder> builder;
  private SessionManager sessions;

  TestBrowser() {
    this(SessionManager::builder);
  }

  TestBrowser(Supplier<SessionManager.Builder> builder) {
    this.builder = builder;
  }

  SessionManager sessions() {
    return sessions;
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    sessions = builder.get().build();
  }

  @Override
  public void afterEach(ExtensionContext context) {
    sessions.sessions().forEach(Session::close);
  }

  @Override
  public void afterAll(ExtensionContext context) {
    sessions.close();
  }
}
