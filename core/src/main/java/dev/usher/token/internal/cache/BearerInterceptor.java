package dev.usher.token.internal.cache;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.token.Env;
import dev.usher.token.Login;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import okhttp3.Interceptor;
import okhttp3.RequestBody;

/** Adds an account's bearer to the calls that go to its env. */
public final class BearerInterceptor implements Interceptor {
  private static final String AUTHORIZATION = "Authorization";

  private final Env env;
  private final Supplier<Login> current;
  private final UnaryOperator<Login> afterRejection;

  public BearerInterceptor(Env env, Supplier<Login> current, UnaryOperator<Login> afterRejection) {
    this.env = env;
    this.current = current;
    this.afterRejection = afterRejection;
  }

  @Override
  public okhttp3.Response intercept(Chain chain) throws IOException {
    okhttp3.Request request = chain.request();
    if (!isForEnv(request) || request.header(AUTHORIZATION) != null) {
      return chain.proceed(request);
    }
    try {
      Login login = current.get();
      okhttp3.Response response = chain.proceed(authorized(request, login));
      if (response.code() != HttpURLConnection.HTTP_UNAUTHORIZED || !isForEnv(response.request())) {
        return response;
      }
      Login next = renewed(login, response);
      if (next.bearer().equals(login.bearer()) || !canRepeat(chain)) {
        return response;
      }
      response.close();
      return chain.proceed(authorized(request, next));
    } catch (UsherException e) {
      // Anything unchecked would end the dispatcher's thread in an asynchronous call.
      throw new IOException(e.code() + ": " + e.getMessage(), e);
    }
  }

  private Login renewed(Login rejected, okhttp3.Response response) {
    try {
      return afterRejection.apply(rejected);
    } catch (RuntimeException e) {
      response.close();
      throw e;
    }
  }

  private boolean isForEnv(okhttp3.Request request) {
    return env.origins().contains(Origin.of(request.url().toString()));
  }

  /** A network interceptor, which has a connection, may proceed only once. */
  private static boolean canRepeat(Chain chain) {
    RequestBody body = chain.request().body();
    return chain.connection() == null && (body == null || !body.isOneShot());
  }

  private okhttp3.Request authorized(okhttp3.Request request, Login login) {
    String token = login.bearer().map(Secret::reveal).orElse("");
    if (!token.matches("[ -~]+")) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "The login of %s has no bearer that fits in a header. Name one in the adapter."
              .formatted(login.account()));
    }
    return request.newBuilder().header(AUTHORIZATION, "Bearer " + token).build();
  }
}
