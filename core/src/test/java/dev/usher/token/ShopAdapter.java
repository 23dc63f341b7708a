package dev.usher.token;

import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The adapter for {@link Shop}. Tests override one method to vary it. */
class ShopAdapter implements FrontendAdapter {
  private final List<EnvSpec> envs;

  ShopAdapter(String url) {
    this(EnvSpec.builder("local", url));
  }

  ShopAdapter(EnvSpec.Builder... envs) {
    this.envs = List.of(envs).stream().map(ShopAdapter::withUsers).toList();
  }

  private static EnvSpec withUsers(EnvSpec.Builder env) {
    for (String name : List.of("alice", "bob", "carol", "dave", "erin")) {
      env.user(user(name, Shop.PASSWORD).totp(CredentialSource.of(Secret.of(Shop.SEED))));
    }
    return env.build();
  }

  static UserSpec user(String name, String password) {
    return UserSpec.named(name).password(CredentialSource.of(Secret.of(password)));
  }

  @Override
  public String name() {
    return "shop";
  }

  @Override
  public List<EnvSpec> envs() {
    return envs;
  }

  @Override
  public Step login(Attempt attempt) {
    return post(
            attempt, "login", Map.of("user", attempt.username(), "password", attempt.password()))
        .then(response -> response.json("/mfa").isPresent() ? code(attempt) : outcome(response));
  }

  private Step code(Attempt attempt) {
    attempt.note("a code is wanted");
    Map<String, Object> body =
        Map.of("user", attempt.username(), "password", attempt.password(), "code", attempt.totp());
    return post(attempt, "login", body).then(ShopAdapter::outcome);
  }

  @Override
  public Optional<Step> refresh(Attempt attempt, Login login) {
    return login
        .saved("refresh")
        .map(
            token -> post(attempt, "refresh", Map.of("refresh", token)).then(ShopAdapter::outcome));
  }

  @Override
  public Optional<Step> verify(Attempt attempt, Login login) {
    return login
        .bearer()
        .map(
            token ->
                Request.get(attempt.env().api() + "/me")
                    .bearer(token)
                    .then(response -> response.status() == 200 ? Step.done() : Step.unexpected()));
  }

  @Override
  public BrowserState inject(Login login) {
    Origin app = Origin.of(login.account().env().app());
    return BrowserState.builder()
        .add(FrontendAdapter.super.inject(login))
        .localStorage(app, "refresh", login.saved("refresh").orElseThrow())
        .build();
  }

  private static Request post(Attempt attempt, String path, Map<String, Object> body) {
    return Request.post(attempt.env().api() + "/" + path).named(path).json(body);
  }

  private static Step outcome(Response response) {
    return switch (response.status()) {
      case 401 -> Step.badCredentials();
      case 423 -> Step.locked();
      case 428 -> Step.humanRequired();
      default -> response.json("/token").isEmpty() ? Step.unexpected() : done(response);
    };
  }

  private static Step done(Response response) {
    return Step.done()
        .bearer(response.secret("/token").orElseThrow())
        .save("refresh", response.secret("/refresh").orElseThrow())
        .expiresIn(Duration.ofMillis(Long.parseLong(response.json("/millis").orElseThrow())));
  }
}
