package dev.usher.adapters.internal.file;

import dev.usher.adapters.internal.steps.BasicLogin;
import dev.usher.adapters.internal.template.Scope;
import dev.usher.token.Step;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A file's way to log in or to refresh: its own steps, or a ready-made flow. */
@FunctionalInterface
interface Procedure {
  Procedure NONE = (scope, finish) -> Optional.empty();

  Procedure BASIC =
      (scope, finish) ->
          Optional.of(
              BasicLogin.begin(
                  scope.attempt(),
                  scope.env().app(),
                  finish,
                  page -> Step.unexpected().because("The app's URL does not ask for HTTP Basic.")));

  /**
   * The first step, or nothing if the scope lacks what it takes.
   *
   * @param finish completes a success, once the scope holds all that was saved
   */
  Optional<Step> begin(Scope scope, UnaryOperator<Step.Done> finish);
}
