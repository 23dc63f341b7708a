package dev.usher.token;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.internal.FlowObserver;
import java.util.Optional;

/** An adapter's three flows, each run once for one caller. Locking and saving are not done here. */
final class Flows {
  /** What a verify flow found. */
  enum Verdict {
    HONOURED,
    REFUSED,
    /** The adapter has no way to ask. */
    UNASKED,
    UNREACHABLE;

    /** Whether a grant that something has turned away should be kept all the same. */
    boolean outweighsDoubt() {
      return this == HONOURED || this == UNREACHABLE;
    }
  }

  private final Machinery machinery;
  private final Caller caller;
  private final Account account;
  private final Redactor redactor;
  private final FlowObserver observer;

  Flows(Machinery machinery, Caller caller, Redactor redactor, FlowObserver observer) {
    this.machinery = machinery;
    this.caller = caller;
    this.account = caller.account();
    this.redactor = redactor;
    this.observer = observer;
  }

  /** Logs in, unless these very credentials were refused a moment ago and it is not forced. */
  Grant login(boolean forced) {
    FlowRun run = new FlowRun(machinery, caller, null, redactor, observer);
    CoolDowns coolDowns = machinery.coolDowns();
    if (!forced) {
      coolDowns.enforce(account, run.credentials());
    }
    return machinery.reports().login(account, () -> logIn(run, forced));
  }

  private Grant logIn(FlowRun run, boolean forced) {
    Step.Done done;
    try {
      done = run.run("login", at -> Optional.of(account.adapter().login(at))).orElseThrow();
    } catch (UsherException e) {
      if (e.code() == ErrorCode.BAD_CREDENTIALS || e.code() == ErrorCode.LOCKED) {
        machinery.coolDowns().begin(account, run.credentials(), e.code());
      }
      throw e;
    }
    if (forced) {
      machinery.coolDowns().end(account, run.credentials());
    }
    return run.grant(done);
  }

  /** The refreshed grant, or nothing if the adapter cannot refresh. */
  Optional<Grant> refresh(Grant old) {
    FlowRun run = new FlowRun(machinery, caller, old, redactor, observer);
    Login login = new Login(account, old, true);
    return machinery
        .reports()
        .refresh(
            account,
            () ->
                run.run("refresh", at -> account.adapter().refresh(at, login))
                    .map(done -> run.grant(done.over(old))));
  }

  /** Runs the verify flow, if there is one, and throws unless the grant is honoured. */
  boolean requireHonoured(Grant grant) {
    Login login = new Login(account, grant, true);
    return new FlowRun(machinery, caller, grant, redactor, observer)
        .run("verify", at -> account.adapter().verify(at, login))
        .isPresent();
  }

  Verdict verify(Grant grant) {
    try {
      return requireHonoured(grant) ? Verdict.HONOURED : Verdict.UNASKED;
    } catch (UsherException e) {
      if (e.code() == ErrorCode.UNREACHABLE) {
        return Verdict.UNREACHABLE;
      }
      if (isServersAnswer(e)) {
        return Verdict.REFUSED;
      }
      throw e;
    }
  }

  /** Whether a flow ended in {@link Step.Fail}, rather than in a fault on this side. */
  static boolean isServersAnswer(UsherException failure) {
    return switch (failure.code()) {
      case BAD_CREDENTIALS, LOCKED, HUMAN_REQUIRED, UNEXPECTED_RESPONSE -> true;
      default -> false;
    };
  }
}
