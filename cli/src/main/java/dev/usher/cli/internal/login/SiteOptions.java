package dev.usher.cli.internal.login;

import dev.usher.adapters.Site;
import dev.usher.cli.internal.NetworkOptions;
import dev.usher.cli.internal.SourceOptions;
import dev.usher.token.Account;
import dev.usher.token.LoginForm;
import dev.usher.token.UserSpec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that stand in for an adapter when a URL is opened with {@code --user}. */
final class SiteOptions {
  @Option(
      names = "--password",
      paramLabel = "SOURCE",
      description =
          "With a URL: where the password is: env:NAME, file:PATH, op://..., cmd:... Default: prompt.")
  @Nullable String password;

  @Option(
      names = "--totp",
      paramLabel = "SOURCE",
      description = "With a URL: where the TOTP seed is.")
  @Nullable String totp;

  @Option(
      names = "--press",
      paramLabel = "TEXT",
      description =
          "With a URL: a provider to choose or a consent to give, by its button. Repeatable.")
  List<String> presses = new ArrayList<>();

  @Option(
      names = "--api",
      paramLabel = "URL",
      description = "With a URL: another site that may be given the password. Repeatable.")
  List<String> apis = new ArrayList<>();

  @Option(
      names = "--allow-http",
      description = "With a URL: send the password unencrypted to a host other than this one.")
  boolean allowHttp;

  @Mixin final NetworkOptions network = new NetworkOptions();

  boolean isGiven() {
    return network.isGiven()
        || password != null
        || totp != null
        || !presses.isEmpty()
        || !apis.isEmpty()
        || allowHttp;
  }

  Account account(String url, String username) {
    LoginForm form = LoginForm.automatic();
    for (String caption : presses) {
      form = form.press(caption);
    }
    Site site = Site.at(url).form(form).network(network.network());
    for (String api : apis) {
      site = site.loginOrigin(api);
    }
    UserSpec user =
        UserSpec.named(username)
            .password(SourceOptions.parse("--password", password == null ? "prompt" : password));
    return (allowHttp ? site.unsafeAllowPlainHttp() : site)
        .user(totp == null ? user : user.totp(SourceOptions.parse("--totp", totp)));
  }
}
