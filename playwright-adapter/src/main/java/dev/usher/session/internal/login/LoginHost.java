package dev.usher.session.internal.login;

import com.microsoft.playwright.options.WaitUntilState;
import dev.usher.session.Session;
import dev.usher.session.internal.context.Device;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.context.SessionSettings;
import dev.usher.state.BrowserState;
import dev.usher.token.Account;
import dev.usher.token.internal.Logins;
import java.util.Optional;

/** What this package needs of the session that it logs in, whose life is managed a layer above. */
public interface LoginHost {
  SessionSettings options();

  Optional<Account> account();

  Logins logins();

  SessionLogin login();

  Optional<LoginKeeper> keeper();

  Session agent();

  /** The present context; it throws the reason once the session has ended. */
  SessionContext context();

  /** Puts the session in a new context that holds this state, and closes the old one, if any. */
  SessionContext start(Device device, BrowserState state);

  /** An unused context like the session's, which the caller must close. Any thread may ask. */
  default SessionContext spareContext() {
    return spareContext(options().device());
  }

  /** The same, for another device. */
  SessionContext spareContext(Device device);

  /** Puts the session in this context, with this state added, and closes the old one, if any. */
  SessionContext enter(SessionContext next, BrowserState state);

  /** Runs a chore that nobody need wait for. */
  void inBackground(Runnable chore);

  /** Carries on in a new context, with other options and what was captured from the present one. */
  void moveTo(SessionSettings after, BrowserState captured);

  void navigate(String url, WaitUntilState until);

  void throwIfEnded();
}
