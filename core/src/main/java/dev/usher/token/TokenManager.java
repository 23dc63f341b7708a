package dev.usher.token;

import java.util.ArrayList;
import java.util.List;

/** Logs accounts in, and keeps them logged in. */
public final class TokenManager implements AutoCloseable {
  private final List<FrontendAdapter> adapters;

  private TokenManager(Builder from) {
    adapters = List.copyOf(from.adapters);
  }

  /** Starts a manager. */
  public static Builder builder() {
    return new Builder();
  }

  /** The adapters that it was built with. */
  public List<FrontendAdapter> adapters() {
    return adapters;
  }

  /** The env of this name, in whichever adapter has it. */
  public Env env(String name) {
    throw new UnsupportedOperationException();
  }

  /** The account's login: cached, refreshed or new. */
  public Login login(Account account) {
    throw new UnsupportedOperationException();
  }

  /** Logs in now, whatever is cached and despite any cool-down. */
  public Login freshLogin(Account account) {
    throw new UnsupportedOperationException();
  }

  /** Forgets the account's logins, and says whether there was one. */
  public boolean logout(Account account) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}

  /** Collects a manager's settings. */
  public static final class Builder {
    private final List<FrontendAdapter> adapters = new ArrayList<>();

    private Builder() {}

    /** Adds an adapter. */
    public Builder adapter(FrontendAdapter adapter) {
      adapters.add(adapter);
      return this;
    }

    /** The manager. */
    public TokenManager build() {
      return new TokenManager(this);
    }
  }
}
