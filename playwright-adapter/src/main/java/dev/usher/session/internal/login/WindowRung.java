package dev.usher.session.internal.login;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.login.LoginCheck.Verdict;
import dev.usher.token.internal.BrowserLogin;
import java.util.Optional;

/** Whoever is in front of a headed browser logs in. Only the page says that they have. */
final class WindowRung extends PersonRung {
  private final Runnable prompt;

  WindowRung(Open open, Runnable prompt) {
    super(open);
    this.prompt = prompt;
  }

  @Override
  Optional<BrowserLogin> ask(UsherException reason) {
    if (!open.check().knowsLoggedIn() && !open.check().probes()) {
      return Optional.empty();
    }
    SessionContext context = open.showLogin().get();
    prompt.run();
    while (open.check().awaitLoggedIn(context, POLL) != Verdict.IN) {
      if (context.currentPage().isEmpty()) {
        throw new UsherException(
            ErrorCode.NOT_LOGGED_IN, "The login was not finished: its window was closed.");
      }
    }
    return Optional.of(capture(context));
  }
}
