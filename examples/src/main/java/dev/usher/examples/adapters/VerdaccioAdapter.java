package dev.usher.examples.adapters;

import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.token.Attempt;
import dev.usher.token.EnvSpec;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.Login;
import dev.usher.token.Request;
import dev.usher.token.Response;
import dev.usher.token.Step;
import dev.usher.token.UserSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What {@code examples/adapters/verdaccio.yaml} says, as a class. */
public final class VerdaccioAdapter implements FrontendAdapter {
  private final EnvSpec local;

  /** An adapter with one env, {@code local}, for the registry at this URL. */
  public VerdaccioAdapter(String url, UserSpec user) {
    local = EnvSpec.builder("local", url).api(url + "/-/verdaccio").user(user).build();
  }

  @Override
  public String name() {
    return "verdaccio";
  }

  @Override
  public List<EnvSpec> envs() {
    return List.of(local);
  }

  @Override
  public Step login(Attempt attempt) {
    return Request.post(attempt.env().api() + "/sec/login")
        .json(Map.of("username", attempt.username(), "password", attempt.password()))
        .then(VerdaccioAdapter::answer);
  }

  private static Step answer(Response response) {
    if (response.status() == 401) {
      return Step.badCredentials();
    }
    return response.secret("/token").<Step>map(Step.done()::bearer).orElse(Step.unexpected());
  }

  @Override
  public BrowserState inject(Login login) {
    Origin app = Origin.of(login.account().env().app());
    return BrowserState.builder()
        .localStorage(app, "username", Secret.of(login.account().username()))
        .localStorage(app, "token", login.bearer().orElseThrow())
        .build();
  }

  /** The server tells only a known user that a package does not exist. */
  @Override
  public Optional<Step> verify(Attempt attempt, Login login) {
    Request ask = Request.get(attempt.env().api() + "/data/sidebar/no-such-package");
    return login
        .bearer()
        .map(ask::bearer)
        .map(request -> request.then(r -> r.status() == 404 ? Step.done() : Step.unexpected()));
  }

  @Override
  public Optional<String> loggedIn() {
    return Optional.of("[data-testid=logInDialogIcon]");
  }

  @Override
  public Optional<String> loggedOut() {
    return Optional.of("[data-testid=header--button-login]");
  }
}
