package dev.usher.cli.internal.init.watch;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.cli.internal.init.recording.TypedValues;
import dev.usher.form.internal.FormCredentials;
import dev.usher.form.internal.FormLogin;
import dev.usher.form.internal.FormLogin.Arrival;
import dev.usher.form.internal.Landmarks;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.session.internal.form.PlaywrightLoginBrowser;
import dev.usher.token.Account;
import dev.usher.token.UserSpec;
import dev.usher.token.internal.Logins;
import dev.usher.token.internal.credential.CredentialRule;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import okhttp3.HttpUrl;

/** Logs in with the library's form login, and notes what that types. */
public record FormVisitor(NamedSites sites, UserSpec user, Logins logins, Duration timeout)
    implements Visitor {
  @Override
  public Visit logIn(WatchedTab tab, HttpUrl url, Runnable look) {
    NotedCredentials credentials = new NotedCredentials(sites.account(url, user), logins);
    AtomicBoolean isThere = new AtomicBoolean(true);
    Consumer<String> visit =
        next -> {
          if (!isThere.getAndSet(false)) {
            tab.visit(HttpUrl.get(next));
          }
        };
    try (PlaywrightLoginBrowser browser = new PlaywrightLoginBrowser(tab.page.context(), visit)) {
      FormLogin login =
          new FormLogin(browser, sites.form(), credentials, timeout).beforeLoggedOutActions(look);
      Arrival arrival = login.run(url.toString());
      try {
        Landmarks landmarks = (arrival.sure() ? arrival : login.confirm()).landmarks();
        return new Visit(credentials.typed(), landmarks, Optional.empty());
      } catch (UsherException doubt) {
        return new Visit(credentials.typed(), arrival.landmarks(), Optional.of(withOptions(doubt)));
      }
    } catch (UsherException e) {
      throw withOptions(e);
    }
  }

  private static UsherException withOptions(UsherException stop) {
    if (stop.code() != ErrorCode.HUMAN_REQUIRED) {
      return stop;
    }
    return new UsherException(
        stop.code(),
        stop.getMessage()
            + " With init, that is --totp SOURCE for a seed, --press TEXT for a button, or --headed to log in yourself.");
  }

  private static final class NotedCredentials implements FormCredentials {
    private final Account account;
    private final Logins logins;
    private final Map<String, Secret> given = new HashMap<>();
    private final Set<Origin> trusted = new LinkedHashSet<>();

    NotedCredentials(Account account, Logins logins) {
      this.account = account;
      this.logins = logins;
    }

    TypedValues typed() {
      return new TypedValues(username(), given.get("password"), given.get("totp"), trusted);
    }

    @Override
    public String username() {
      return account.username();
    }

    @Override
    public Secret credential(String name, String url) {
      Secret value = logins.credential(account, name, Origin.of(url));
      given.put(name, value);
      trusted.add(Origin.of(url));
      return value;
    }

    @Override
    public boolean hasTotp() {
      return account.hasCredential("totp");
    }

    @Override
    public Optional<UsherException> objection(String url) {
      Optional<UsherException> objection = CredentialRule.objection(account, url);
      if (objection.isEmpty()) {
        trusted.add(Origin.of(url));
      }
      return objection;
    }
  }
}
