package dev.usher.token;

import dev.usher.token.internal.Logins;
import dev.usher.token.internal.NetworkSpec;
import dev.usher.token.internal.TokenAccess;
import dev.usher.token.internal.grant.FlowResult;
import dev.usher.token.internal.grant.Grant;
import dev.usher.token.internal.mail.MailboxSpec;
import dev.usher.token.internal.passkey.PasskeySpec;
import java.util.Optional;
import okhttp3.Headers;
import okhttp3.HttpUrl;

/** Gives Usher's internals what this package hides from users. */
final class TokenInternals extends TokenAccess {
  @Override
  public Logins logins(TokenManager tokens) {
    return tokens.cache;
  }

  @Override
  public String key(Account account) {
    return account.key();
  }

  @Override
  public String serverKey(Account account) {
    return account.serverKey();
  }

  @Override
  public Optional<CredentialSource> source(Account account, String name) {
    return account.source(name);
  }

  @Override
  public Optional<MailboxSpec> mailbox(Account account) {
    return Optional.ofNullable(account.spec().mailbox);
  }

  @Override
  public Optional<PasskeySpec> passkey(Account account) {
    return Optional.ofNullable(account.spec().passkey);
  }

  @Override
  public Account withPassword(Account account, CredentialSource source) {
    return account.env().user(account.spec().password(source));
  }

  @Override
  public Account withoutPassword(Account account) {
    return account.env().user(account.spec().withoutPassword());
  }

  @Override
  public boolean allowsPlainHttp(Env env) {
    return env.allowsPlainHttp();
  }

  @Override
  public Login login(Account account, Grant grant, boolean cached) {
    return new Login(account, grant, cached);
  }

  @Override
  public Grant grant(Login login) {
    return login.grant();
  }

  @Override
  public FlowResult result(Step.Done done) {
    return new FlowResult(done.saved, done.bearer, done.expiry, done.identity);
  }

  @Override
  public String detail(Step.Fail fail) {
    return fail.detail;
  }

  @Override
  public String stepName(Request request) {
    return request.name;
  }

  @Override
  public boolean followsRedirects(Request request) {
    return request.followsRedirects;
  }

  @Override
  public Request redirected(Request request, HttpUrl target, boolean keepsMethod) {
    return request.redirectedTo(target, keepsMethod);
  }

  @Override
  public Response response(HttpUrl url, int status, Headers headers, String body, byte[] bytes) {
    return new Response(url, status, headers, body, bytes);
  }

  @Override
  public boolean loadsPage(Request request) {
    return request.loadsPage;
  }

  @Override
  public byte[] bytes(Request request) {
    return request.body.getBytes(request.charset);
  }

  @Override
  public NetworkSpec network(Env env) {
    return env.network().spec;
  }

  @Override
  public Headers headers(Response response) {
    return response.headers;
  }
}
