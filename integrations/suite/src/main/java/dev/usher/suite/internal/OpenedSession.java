package dev.usher.suite.internal;

import com.microsoft.playwright.Page;
import dev.usher.secret.Secret;
import dev.usher.session.Browsers;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.internal.SessionAccess;
import dev.usher.session.internal.redact.MaskedPage;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A session of Usher's. It leaves a redacted trace and a masked screenshot. */
record OpenedSession(Session session) implements Opened {
  static final int SCREENSHOT_MILLIS = 20_000;

  static SessionManager manager(TokenManager tokens, SuiteSettings settings) {
    List<Browsers.Endpoint> remote = new ArrayList<>();
    for (String url : settings.list("usher.browsers.server")) {
      remote.add(Browsers.playwrightServer(Secret.of(url)));
    }
    for (String url : settings.list("usher.browsers.cdp")) {
      remote.add(Browsers.cdp(Secret.of(url)));
    }
    return SessionManager.builder()
        .tokens(tokens)
        .headed(settings.flag("usher.headed", false))
        .browsers(remote.isEmpty() ? Browsers.local() : Browsers.anyOf(remote))
        .launchArguments(settings.list("usher.browsers.args"))
        // A test that stands at a breakpoint must keep its page.
        .idleTimeout(Duration.ZERO)
        .build();
  }

  @Override
  public void saveTo(Evidence evidence) {
    if (session.isClosed()) {
      return;
    }
    String name = session.account().map(Account::user).orElse("") + "-" + session.id();
    if (session.isTracing()) {
      evidence.keep("trace", name, ".zip", session::stopTracing);
    }
    evidence.screenshot(name, () -> session.call(this::screenshot));
  }

  private byte[] screenshot(Page page) {
    // The test may have left a timeout of zero, or of a few milliseconds.
    page.setDefaultTimeout(SCREENSHOT_MILLIS);
    return new MaskedPage(page, SessionAccess.of(session).redactor()).screenshot(false);
  }

  @Override
  public void close() {
    session.close();
  }
}
