package dev.usher.cli.internal.init.watch;

import dev.usher.adapters.internal.site.SiteAdapter;
import dev.usher.cli.internal.init.recording.Urls;
import dev.usher.token.Account;
import dev.usher.token.EnvSpec;
import dev.usher.token.LoginForm;
import dev.usher.token.Network;
import dev.usher.token.UserSpec;
import dev.usher.token.internal.credential.CredentialRule;
import java.util.List;
import java.util.function.Consumer;
import okhttp3.HttpUrl;

/**
 * The sites that the user named, before an adapter exists. Their accounts say where the password
 * may go and how each site is reached, as for {@code usher open URL}.
 *
 * @param named every URL from the command line
 */
public record NamedSites(
    List<HttpUrl> named, Network network, boolean allowPlainHttp, LoginForm form) {
  /** Fails if the password could not go to one of them. */
  public NamedSites requireSafe() {
    named.forEach(url -> CredentialRule.requireSafe(stranger(url), Urls.origin(url)));
    return this;
  }

  public Account account(HttpUrl url, UserSpec user) {
    Consumer<EnvSpec.Builder> settings =
        env -> {
          named.forEach(other -> env.loginOrigin(Urls.origin(other).toString()));
          env.network(network);
          if (allowPlainHttp) {
            env.unsafeAllowPlainHttp();
          }
        };
    return new SiteAdapter(url.toString(), form, settings).env().user(user);
  }

  /** An account with no credentials. */
  public Account stranger(HttpUrl url) {
    return account(url, UserSpec.named("you"));
  }
}
