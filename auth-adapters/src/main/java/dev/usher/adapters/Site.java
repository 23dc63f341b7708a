package dev.usher.adapters;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.adapters.internal.site.SiteAdapter;
import dev.usher.net.Origin;
import dev.usher.token.Account;
import dev.usher.token.EnvSpec;
import dev.usher.token.LoginForm;
import dev.usher.token.Network;
import dev.usher.token.UserSpec;
import java.util.function.Consumer;
import okhttp3.HttpUrl;

/**
 * An app that has no adapter. A session logs in through its own login page, and the login is cached
 * by the site's origin and the user. Immutable: each setter returns a changed copy.
 *
 * <pre>{@code
 * Account alice = Site.at("https://shop.example.com").user("alice", "env:SHOP_PASSWORD");
 * }</pre>
 *
 * <p>Credentials go only to the URL's own site, which is its host on any port and the other hosts
 * of its registrable domain, and to the sites named with {@link #loginOrigin}.
 */
public final class Site {
  private final String url;
  private final LoginForm form;
  private final Consumer<EnvSpec.Builder> settings;

  private Site(String url, LoginForm form, Consumer<EnvSpec.Builder> settings) {
    this.url = url;
    this.form = form;
    this.settings = settings;
  }

  /**
   * The app at this URL, where Usher looks for the form and where a session opens.
   *
   * @throws UsherException {@code invalid_argument} if it is not an http or https URL, or holds a
   *     password
   */
  public static Site at(String url) {
    return new Site(checked(url), LoginForm.automatic(), env -> {});
  }

  private static String checked(String url) {
    HttpUrl parsed = HttpUrl.parse(url);
    if (parsed == null || !parsed.username().isEmpty() || !parsed.password().isEmpty()) {
      throw new UsherException(
          ErrorCode.INVALID_ARGUMENT,
          "A site's URL starts with http:// or https://, and holds no user name or password.");
    }
    return parsed.toString();
  }

  /** Sets the choices to make, and the further fields to fill in, on the way through the login. */
  public Site form(LoginForm form) {
    return new Site(url, form, settings);
  }

  /** Lets credentials go to this URL's site too, such as an API's or an identity provider's. */
  public Site loginOrigin(String url) {
    String origin = Origin.of(checked(url)).toString();
    return with(env -> env.loginOrigin(origin));
  }

  /** Sets the CA, client certificate, gate or proxy that it takes to reach the site. */
  public Site network(Network network) {
    return with(env -> env.network(network));
  }

  /** Lets credentials travel unencrypted to hosts other than loopback. */
  public Site unsafeAllowPlainHttp() {
    return with(EnvSpec.Builder::unsafeAllowPlainHttp);
  }

  private Site with(Consumer<EnvSpec.Builder> setting) {
    return new Site(url, form, settings.andThen(setting));
  }

  /**
   * The account of a user with a password.
   *
   * @param passwordSource where the password is, as {@link CredentialSources#parse} reads it
   */
  public Account user(String username, String passwordSource) {
    return user(UserSpec.named(username).password(CredentialSources.parse(passwordSource)));
  }

  /** The account of any user, such as one with a TOTP seed. */
  public Account user(UserSpec user) {
    return new SiteAdapter(url, form, settings).env().user(user);
  }

  @Override
  public String toString() {
    return Origin.of(url).toString();
  }
}
