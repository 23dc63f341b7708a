package dev.usher.session.internal.login;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.session.internal.context.SessionSettings;
import dev.usher.share.LoginAsk;
import dev.usher.share.LoginRequest;
import dev.usher.share.ShareClient;
import dev.usher.share.SharedLogin;
import dev.usher.state.BrowserState;
import dev.usher.token.Account;
import dev.usher.token.internal.BrowserLogin;
import java.net.URI;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A person logs in in their own paired browser, and shares the result. */
final class SharedLoginRung extends PersonRung {
  private final ShareClient sharing;
  private final @Nullable Consumer<PersonWait> waiter;

  SharedLoginRung(Open open, ShareClient sharing, @Nullable Consumer<PersonWait> waiter) {
    super(open);
    this.sharing = sharing;
    this.waiter = waiter;
  }

  @Override
  Optional<BrowserLogin> ask(UsherException reason) {
    Account account = open.account();
    if (!sharing.isPaired()) {
      throw new UsherException(
          ErrorCode.HUMAN_REQUIRED,
          "A person must log in " + account + ", and no browser is paired. Run `usher share pair`.",
          reason);
    }
    LoginRequest request =
        sharing.request(
            LoginAsk.forOrigins(account.env().origins())
                .startAt(URI.create(account.env().app()))
                .label(brief())
                .account(account.toString())
                .build());
    // If the session is closed the request stays open, and the next open resumes it.
    await(new SharedLoginWait(request, login -> {}), waiter);
    SharedLogin shared = request.await();
    LoginHost session = open.session();
    SessionSettings options = session.options();
    session.start(
        options.device().as(SharedLogins.clientOf(shared)),
        BrowserState.builder().add(options.state()).add(shared.state()).build());
    return Optional.of(SharedLogins.prove(session, shared, account));
  }
}
