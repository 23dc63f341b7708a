package dev.usher.session.internal.lifecycle;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.event.UsherListener;
import dev.usher.token.TokenManager;
import dev.usher.token.internal.Logins;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The token manager of a session manager that was given none. It opens no store until it is used.
 */
public final class OwnTokens implements AutoCloseable {
  private final TokenManager.Builder builder;
  private @Nullable TokenManager tokens;
  private boolean closed;

  public OwnTokens(String tenant, List<UsherListener> listeners) {
    builder = TokenManager.builder().tenant(tenant);
    listeners.forEach(builder::listener);
  }

  public synchronized Logins logins() {
    if (closed) {
      throw new UsherException(
          ErrorCode.CONFLICT, "This SessionManager is closed. Build a new one.");
    }
    if (tokens == null) {
      tokens = builder.build();
    }
    return Logins.of(tokens);
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (tokens != null) {
      tokens.close();
    }
  }
}
