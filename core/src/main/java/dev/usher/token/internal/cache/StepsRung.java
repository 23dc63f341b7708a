package dev.usher.token.internal.cache;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.token.Account;
import dev.usher.token.internal.BareSite;
import dev.usher.token.internal.Climb;
import dev.usher.token.internal.Rung;
import dev.usher.token.internal.credential.AttemptCredentials;
import dev.usher.token.internal.flow.AdapterFlows;
import dev.usher.token.internal.grant.Grant;
import java.util.Optional;
import java.util.function.Function;

/** Logs in by the adapter's own HTTP steps. */
record StepsRung(AdapterFlows flows, LoginAttempts attempts, boolean forced) implements Rung {
  @Override
  public Optional<Grant> logIn(Climb climb) {
    Account account = climb.account();
    boolean hasForm = account.env().adapter().form(account).isPresent();
    Function<AttemptCredentials, Grant> steps =
        user -> attempts.madeBySteps(flows.login(user, climb.client(), climb.redactor()), user);
    if (!hasForm) {
      return Optional.of(attempts.run(account, forced, steps));
    }
    try {
      return Optional.of(attempts.runBeforeForm(account, forced, user -> orForm(steps, user)));
    } catch (UsherException e) {
      if (e.code() != ErrorCode.HUMAN_REQUIRED) {
        throw e;
      }
      // This is heard only by a caller that has no form rung.
      throw new UsherException(
          ErrorCode.HUMAN_REQUIRED,
          "%s logs in through the app's form, which takes a browser. Open a session, as with `usher open`; its login is then cached."
              .formatted(account),
          e);
    }
  }

  /** A bare site is only asked whether it wants Basic. It may well answer none but a browser. */
  private static Grant orForm(Function<AttemptCredentials, Grant> steps, AttemptCredentials user) {
    try {
      return steps.apply(user);
    } catch (UsherException e) {
      boolean gotNoAnswer =
          e.code() == ErrorCode.UNREACHABLE || e.code() == ErrorCode.UNEXPECTED_RESPONSE;
      if (gotNoAnswer && user.account().env().adapter() instanceof BareSite && !user.wereUsed()) {
        throw new UsherException(ErrorCode.HUMAN_REQUIRED, String.valueOf(e.getMessage()), e);
      }
      throw e;
    }
  }
}
