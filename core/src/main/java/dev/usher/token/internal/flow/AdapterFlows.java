package dev.usher.token.internal.flow;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.Account;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.Login;
import dev.usher.token.internal.FlowObserver;
import dev.usher.token.internal.TokenAccess;
import dev.usher.token.internal.credential.AttemptCredentials;
import dev.usher.token.internal.credential.CredentialReader;
import dev.usher.token.internal.grant.Client;
import dev.usher.token.internal.grant.Grant;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** An adapter's three flows, each run once for one caller. Locking and saving are not done here. */
public final class AdapterFlows {
  private final Transport transport;
  private final CredentialReader credentials;
  private final Clock clock;
  private final FlowObserver observer;

  public AdapterFlows(Transport transport, CredentialReader credentials, Clock clock) {
    this(transport, credentials, clock, FlowObserver.NONE);
  }

  private AdapterFlows(
      Transport transport, CredentialReader credentials, Clock clock, FlowObserver observer) {
    this.transport = transport;
    this.credentials = credentials;
    this.clock = clock;
    this.observer = observer;
  }

  /** The same flows, in view of an observer. */
  public AdapterFlows watchedBy(FlowObserver watcher) {
    return new AdapterFlows(transport, credentials, clock, watcher);
  }

  public Grant login(AttemptCredentials user, Client client, Redactor redactor) {
    FlowRun run = new FlowRun(transport, clock, user, client, List.of(), redactor, observer);
    FrontendAdapter adapter = user.account().env().adapter();
    return run.grant(run.run("login", at -> Optional.of(adapter.login(at))).orElseThrow());
  }

  /** The refreshed grant, or nothing if the adapter cannot refresh. */
  public Optional<Grant> refresh(Account account, Grant old, Client client, Redactor redactor) {
    FlowRun run = continuing(account, old, client, redactor);
    Login login = TokenAccess.get().login(account, old, true);
    return run.run("refresh", at -> account.env().adapter().refresh(at, login))
        .map(result -> run.grant(result.over(old)));
  }

  /** Runs the verify flow, if there is one, and throws unless the grant is honoured. */
  public VerifyResult requireHonoured(
      Account account, Grant grant, Client client, Redactor redactor) {
    FlowRun run = continuing(account, grant, client, redactor);
    Login login = TokenAccess.get().login(account, grant, true);
    return run.run("verify", at -> account.env().adapter().verify(at, login))
        .map(
            result -> new VerifyResult(VerifyVerdict.HONOURED, run.identity(result), run.cookies()))
        .orElseGet(() -> unproven(VerifyVerdict.UNASKED, grant));
  }

  public VerifyResult verify(Account account, Grant grant, Client client, Redactor redactor) {
    try {
      return requireHonoured(account, grant, client, redactor);
    } catch (UsherException e) {
      if (e.code() == ErrorCode.UNREACHABLE) {
        return unproven(VerifyVerdict.UNREACHABLE, grant);
      }
      if (isRefusal(e)) {
        return unproven(VerifyVerdict.REFUSED, grant);
      }
      throw e;
    }
  }

  private static VerifyResult unproven(VerifyVerdict verdict, Grant grant) {
    return new VerifyResult(verdict, Optional.empty(), grant.cookies());
  }

  private FlowRun continuing(Account account, Grant earlier, Client client, Redactor redactor) {
    earlier.addSecretsTo(redactor);
    return new FlowRun(
        transport,
        clock,
        credentials.forAttempt(account),
        earlier.clientFor(client),
        earlier.cookies(),
        redactor,
        observer);
  }

  /** Whether a refresh or a verify ended with the server's no, rather than in a fault. */
  public static boolean isRefusal(UsherException failure) {
    return switch (failure.code()) {
      case BAD_CREDENTIALS, LOCKED, HUMAN_REQUIRED, UNEXPECTED_RESPONSE -> true;
      default -> false;
    };
  }
}
