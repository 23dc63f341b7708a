package dev.usher.token.internal;

import dev.usher.internal.Accessor;
import dev.usher.token.Account;
import dev.usher.token.CredentialSource;
import dev.usher.token.Env;
import dev.usher.token.Login;
import dev.usher.token.Request;
import dev.usher.token.Response;
import dev.usher.token.Step;
import dev.usher.token.TokenManager;
import dev.usher.token.internal.grant.FlowResult;
import dev.usher.token.internal.grant.Grant;
import dev.usher.token.internal.mail.MailboxSpec;
import dev.usher.token.internal.passkey.PasskeySpec;
import java.util.Optional;
import okhttp3.Headers;
import okhttp3.HttpUrl;

/** The one way from Usher's internals to the hidden parts of {@code dev.usher.token}. */
public abstract class TokenAccess {
  private static final Accessor<TokenAccess> ACCESSOR = new Accessor<>(Account.class);

  public static void install(TokenAccess access) {
    ACCESSOR.set(access);
  }

  public static TokenAccess get() {
    return ACCESSOR.get();
  }

  public abstract Logins logins(TokenManager tokens);

  /** Equal for the accounts that share a login. */
  public abstract String key(Account account);

  /** Equal for the accounts that the server sees as one, which share a lock and a cool-down. */
  public abstract String serverKey(Account account);

  public abstract Optional<CredentialSource> source(Account account, String name);

  public abstract Optional<MailboxSpec> mailbox(Account account);

  public abstract Optional<PasskeySpec> passkey(Account account);

  public abstract Account withPassword(Account account, CredentialSource source);

  public abstract Account withoutPassword(Account account);

  public abstract boolean allowsPlainHttp(Env env);

  public abstract Login login(Account account, Grant grant, boolean cached);

  public abstract Grant grant(Login login);

  public abstract FlowResult result(Step.Done done);

  public abstract String detail(Step.Fail fail);

  public abstract String stepName(Request request);

  public abstract boolean followsRedirects(Request request);

  /** What a browser sends next on a redirect. */
  public abstract Request redirected(Request request, HttpUrl target, boolean keepsMethod);

  public abstract Response response(
      HttpUrl url, int status, Headers headers, String body, byte[] bytes);

  public abstract boolean loadsPage(Request request);

  /** The body as it is sent. */
  public abstract byte[] bytes(Request request);

  public abstract NetworkSpec network(Env env);

  public abstract Headers headers(Response response);
}
