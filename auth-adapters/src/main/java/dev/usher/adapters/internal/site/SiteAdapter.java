package dev.usher.adapters.internal.site;

import dev.usher.adapters.internal.steps.BasicLogin;
import dev.usher.net.Origin;
import dev.usher.state.BrowserState;
import dev.usher.token.Account;
import dev.usher.token.Attempt;
import dev.usher.token.Env;
import dev.usher.token.EnvSpec;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.Login;
import dev.usher.token.LoginForm;
import dev.usher.token.Step;
import dev.usher.token.internal.BareSite;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Logs in by HTTP Basic if the site asks for that, and else by the form. Its one env is the URL's
 * origin, so every page of a site shares a login.
 */
public final class SiteAdapter implements FrontendAdapter, BareSite {
  private final String url;
  private final LoginForm form;
  private final EnvSpec env;

  public SiteAdapter(String url, LoginForm form, Consumer<EnvSpec.Builder> settings) {
    this.url = url;
    this.form = form.start().isPresent() ? form : form.start(url);
    String origin = Origin.of(url).toString();
    EnvSpec.Builder spec = EnvSpec.builder(origin.replaceFirst("^\\w+://", ""), origin);
    settings.accept(spec);
    env = spec.build();
  }

  public Env env() {
    return env(env.name());
  }

  @Override
  public String url() {
    return url;
  }

  @Override
  public String name() {
    return "site";
  }

  @Override
  public List<EnvSpec> envs() {
    return List.of(env);
  }

  @Override
  public Step login(Attempt attempt) {
    return BasicLogin.begin(attempt, url, done -> done, page -> Step.humanRequired());
  }

  @Override
  public BrowserState inject(Login login) {
    return BasicLogin.inject(login);
  }

  @Override
  public Optional<LoginForm> form(Account account) {
    return Optional.of(form);
  }
}
