package dev.usher.acceptance.factors;

import dev.usher.token.Account;
import dev.usher.token.Attempt;
import dev.usher.token.Env;
import dev.usher.token.EnvSpec;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.LoginForm;
import dev.usher.token.Step;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Logs in through the form at one origin, and approves no other. */
record FormAdapter(String url, String name) implements FrontendAdapter {
  static Env of(String url) {
    return new FormAdapter(url, UUID.randomUUID().toString()).env("test");
  }

  @Override
  public List<EnvSpec> envs() {
    return List.of(EnvSpec.builder("test", url).build());
  }

  @Override
  public Step login(Attempt attempt) {
    return Step.humanRequired();
  }

  @Override
  public Optional<LoginForm> form(Account account) {
    return Optional.of(LoginForm.automatic());
  }
}
