package dev.usher.token.internal.cache;

import dev.usher.token.internal.Climb;
import dev.usher.token.internal.Rung;
import dev.usher.token.internal.flow.AdapterFlows;
import dev.usher.token.internal.grant.Grant;
import java.util.Optional;

/** Logs in by the adapter's own HTTP steps. */
record StepsRung(AdapterFlows flows, LoginAttempts attempts, boolean forced) implements Rung {
  @Override
  public Optional<Grant> logIn(Climb climb) {
    return Optional.of(
        attempts.run(
            climb.account(), forced, user -> flows.login(user, climb.client(), climb.redactor())));
  }
}
