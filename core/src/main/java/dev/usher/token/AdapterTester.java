package dev.usher.token;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.internal.Redactor;
import dev.usher.token.internal.credential.AttemptCredentials;
import dev.usher.token.internal.credential.CredentialReader;
import dev.usher.token.internal.credential.FactorSources;
import dev.usher.token.internal.flow.AdapterFlows;
import dev.usher.token.internal.flow.ScriptedTransport;
import dev.usher.token.internal.flow.VerifyResult;
import dev.usher.token.internal.grant.Client;
import dev.usher.token.internal.network.NetworkRoute;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Function;

/**
 * Runs an adapter's flows against answers that a unit test makes up. No server, store or thread is
 * involved, and nothing is cached or cooled down. Cookies, redirects, the origin guard and failures
 * are handled by the same code as in a {@link TokenManager}.
 *
 * <pre>{@code
 * AdapterTester tester = AdapterTester.answering(request -> Response.of(200, "{\"token\":\"t\"}"));
 * Login login = tester.login(new ShopAdapter().env("local").user("alice"));
 * }</pre>
 */
public final class AdapterTester {
  private final CredentialReader credentials;
  private final AdapterFlows flows;

  private AdapterTester(Function<Request, Response> server) {
    Clock clock = Clock.systemUTC();
    credentials =
        new CredentialReader(
            (username, totp) -> totp.code(totp.stepAt(clock.millis())),
            new FactorSources(NetworkRoute::mailTrust, digest -> true, null));
    flows = new AdapterFlows(new ScriptedTransport(server), credentials, clock);
  }

  /**
   * A tester whose requests go to a function. Each has the {@code Cookie} header that a server
   * would get. An {@link AssertionError} that the function throws reaches the test.
   */
  public static AdapterTester answering(Function<Request, Response> server) {
    return new AdapterTester(server);
  }

  /**
   * Runs the login flow.
   *
   * @throws UsherException as {@link TokenManager#login} does
   */
  public Login login(Account account) {
    Redactor redactor = credentials.redactorOf(account);
    try (AttemptCredentials user = credentials.forAttempt(account)) {
      return new Login(account, flows.login(user, Client.DEFAULT, redactor), false);
    }
  }

  /**
   * Runs the refresh flow, and returns the next login; or nothing if the adapter cannot refresh.
   *
   * @throws UsherException if the flow fails
   */
  public Optional<Login> refresh(Login login) {
    Account account = login.account();
    return flows
        .refresh(account, login.grant(), Client.DEFAULT, credentials.redactorOf(account))
        .map(grant -> new Login(account, grant, false));
  }

  /**
   * Runs the verify flow, and returns whether it found the login honoured.
   *
   * @throws UsherException {@code invalid_config} if the adapter has no way to ask; {@code
   *     unreachable} if the answer was an outage, which says nothing about the login
   */
  public boolean verify(Login login) {
    Account account = login.account();
    VerifyResult result =
        flows.verify(account, login.grant(), Client.DEFAULT, credentials.redactorOf(account));
    return switch (result.verdict()) {
      case HONOURED -> true;
      case REFUSED -> false;
      case UNASKED ->
          throw new UsherException(
              ErrorCode.INVALID_CONFIG, "The adapter has no verify flow for " + account + ".");
      case UNREACHABLE ->
          throw new UsherException(
              ErrorCode.UNREACHABLE, "The verify of " + account + " found the server unavailable.");
    };
  }
}
