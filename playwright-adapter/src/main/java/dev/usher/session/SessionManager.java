package dev.usher.session;

import dev.usher.handoff.HandoffClient;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;

/** Opens isolated sessions in one shared browser. Thread-safe. */
public final class SessionManager implements AutoCloseable {
  private SessionManager() {}

  /** Starts building a manager. */
  public static Builder builder() {
    return new Builder();
  }

  /** Opens the account's app, logged in. */
  public Session open(Account account) {
    return open(account, "");
  }

  /** Opens a path under the account's app, logged in. */
  public Session open(Account account, String path) {
    return open(account, path, SessionOptions.defaults());
  }

  /** Opens a path under the account's app, logged in, with options. */
  public Session open(Account account, String path, SessionOptions options) {
    throw new UnsupportedOperationException();
  }

  /** Opens a URL with no login. */
  public Session open(URI url) {
    return open(url, SessionOptions.defaults());
  }

  /** Opens a URL with no login, with options. */
  public Session open(URI url, SessionOptions options) {
    throw new UnsupportedOperationException();
  }

  /** Opens a blank tab with no login. */
  public Session open() {
    return open(SessionOptions.defaults());
  }

  /** Opens a blank tab with no login, with options. */
  public Session open(SessionOptions options) {
    throw new UnsupportedOperationException();
  }

  /** The open session with this id; {@code not_found} if there is none. */
  public Session session(String id) {
    throw new UnsupportedOperationException();
  }

  /** The open sessions, oldest first. */
  public List<Session> sessions() {
    throw new UnsupportedOperationException();
  }

  /** One owner's open sessions, oldest first. */
  public List<Session> sessions(String owner) {
    throw new UnsupportedOperationException();
  }

  /** Closes one owner's sessions, and says how many there were. */
  public int closeOwnedBy(String owner) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}

  /** Collects a manager's settings. */
  public static final class Builder {
    private Builder() {}

    /** Sets where logins come from. */
    public Builder tokens(TokenManager tokens) {
      return this;
    }

    /** Lets {@code open} ask a person. */
    public Builder handoffs(HandoffClient people) {
      return this;
    }

    /** Sets the tenant. */
    public Builder tenant(String tenant) {
      return this;
    }

    /** Shows the browser's windows. */
    public Builder headed(boolean headed) {
      return this;
    }

    /** Sets the browser's executable. */
    public Builder browser(Path executable) {
      return this;
    }

    /** Sets how many sessions may be open at once. */
    public Builder limit(int sessions) {
      return this;
    }

    /** Sets how long a session may go unused before it is closed. */
    public Builder idleTimeout(Duration timeout) {
      return this;
    }

    /** Sets how many unused contexts are kept ready. */
    public Builder warmPool(int contexts) {
      return this;
    }

    /** Sets the clock. */
    public Builder clock(Clock clock) {
      return this;
    }

    /** The manager. */
    public SessionManager build() {
      return new SessionManager();
    }
  }
}
