package dev.usher.token.internal.flow;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.state.Cookie;
import dev.usher.token.Account;
import dev.usher.token.Attempt;
import dev.usher.token.Request;
import dev.usher.token.Response;
import dev.usher.token.Step;
import dev.usher.token.internal.FlowObserver;
import dev.usher.token.internal.TokenAccess;
import dev.usher.token.internal.credential.AttemptCredentials;
import dev.usher.token.internal.credential.CredentialRule;
import dev.usher.token.internal.grant.Client;
import dev.usher.token.internal.grant.FlowResult;
import dev.usher.token.internal.grant.Grant;
import dev.usher.token.internal.mail.ExpectedMail;
import dev.usher.token.internal.network.BasicCredentials;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** One run of the state machine: it sends what a flow asks for, until the flow ends. */
final class FlowRun implements Attempt {
  private static final int MOST_REQUESTS = 30;

  /** How often redirects may have one body sent again. It may hold a password. */
  private static final int MOST_REPOSTS = 2;

  private record Wording(String outcome, String advice) {}

  private final TokenAccess access = TokenAccess.get();
  private final Transport transport;
  private final Clock clock;
  private final Account account;
  private final Client client;
  private final AttemptCredentials credentials;
  private final Redactor redactor;
  private final FlowTranscript transcript;
  private final CookieJar jar;
  private final BrowserHeaders browser;
  private String kind = "";
  private String stepName = "";
  private int requests;
  private Instant lastSent;
  private @Nullable Response last;

  FlowRun(
      Transport transport,
      Clock clock,
      AttemptCredentials credentials,
      Client client,
      List<Cookie> cookies,
      Redactor redactor,
      FlowObserver observer) {
    this.transport = transport;
    this.clock = clock;
    this.account = credentials.account();
    this.client = client;
    this.credentials = credentials;
    this.redactor = redactor;
    this.transcript = new FlowTranscript(observer, redactor);
    this.jar = new CookieJar(cookies, account.env().app(), clock);
    this.browser = new BrowserHeaders(account.env().app());
    this.lastSent = clock.instant();
  }

  /**
   * Runs a flow to its end.
   *
   * @return its result, or nothing if the adapter has no such flow
   * @throws UsherException if it fails, for whatever reason
   */
  Optional<FlowResult> run(String flow, Function<Attempt, Optional<Step>> begin) {
    kind = flow;
    try {
      return begin.apply(this).map(this::runFrom);
    } catch (UsherException coded) {
      throw redactor.exception(coded);
    } catch (RuntimeException bug) {
      // Most often an adapter that took for granted something that this answer lacks.
      throw failure(Step.unexpected().because("The adapter threw an exception."), bug);
    }
  }

  private FlowResult runFrom(Step first) {
    transcript.began(kind);
    boolean succeeded = false;
    try {
      Step step = first;
      while (step instanceof Step.Send send) {
        step = answer(send);
      }
      if (step instanceof Step.Fail fail) {
        throw failure(fail, null);
      }
      FlowResult done = access.result((Step.Done) step);
      done.addSecretsTo(redactor);
      if (done.hasEmptyToken()) {
        throw failure(Step.unexpected().because("The token in the answer was empty."), null);
      }
      succeeded = true;
      return done;
    } finally {
      transcript.ended(succeeded);
    }
  }

  private Step answer(Step.Send send) {
    Request request = send.request();
    stepName = access.stepName(request);
    Response response = exchange(request, false);
    int reposts = 0;
    while (access.followsRedirects(request) && redirectOf(response).isPresent()) {
      request = redirected(request, response.status(), redirectOf(response).orElseThrow());
      if (!request.body().isEmpty() && ++reposts > MOST_REPOSTS) {
        throw failure(
            Step.unexpected().because("Its redirects keep asking for the same body."), null);
      }
      response = exchange(request, true);
    }
    return send.flow().next(response);
  }

  /** Where an http or https redirect leads, if this is one. */
  private static Optional<HttpUrl> redirectOf(Response response) {
    int status = response.status();
    boolean redirects = (status >= 301 && status <= 303) || status == 307 || status == 308;
    return response
        .header("Location")
        .filter(unused -> redirects)
        .map(HttpUrl.get(response.url())::resolve);
  }

  private Request redirected(Request from, int status, HttpUrl to) {
    Request next = access.redirected(from, to, status == 307 || status == 308);
    Origin destination = Origin.of(next.url());
    if (!next.body().isEmpty() && !destination.equals(Origin.of(from.url()))) {
      // The body may hold a refresh token or an authorization code, as well as a password.
      CredentialRule.requireSafe(account, destination);
    }
    return next;
  }

  private Response exchange(Request request, boolean isRedirect) {
    if (++requests > MOST_REQUESTS) {
      throw failure(
          Step.unexpected().because("It had not ended after " + MOST_REQUESTS + " requests."),
          null);
    }
    if (kind.equals("login")) {
      // Any request may cause a message, and only one that comes after the watch began counts.
      credentials.mail();
    }
    credentials.guard(request);
    transcript.sending(stepName, request);
    lastSent = clock.instant();
    Map<String, String> usual = browser.of(request, access.loadsPage(request), isRedirect);
    Response response = transport.send(request, usual, new Sender(account, client, jar, redactor));
    browser.received(response, redirectOf(response).isPresent());
    last = response;
    transcript.received(response, jar);
    return response;
  }

  private UsherException failure(Step.Fail fail, @Nullable Throwable cause) {
    Response outage = last != null && isOutage(last.status(), fail.code()) ? last : null;
    boolean unexpectedLogin = kind.equals("login") && fail.code() == ErrorCode.UNEXPECTED_RESPONSE;
    ErrorCode code = outage == null || unexpectedLogin ? fail.code() : ErrorCode.UNREACHABLE;
    Wording wording =
        switch (outage == null || (unexpectedLogin && outage.status() == 500)
            ? code
            : ErrorCode.UNREACHABLE) {
          case BAD_CREDENTIALS ->
              new Wording("was refused", "Check the user's password and TOTP seed.");
          case LOCKED -> new Wording("found the account locked", "Unlock it, or wait.");
          case HUMAN_REQUIRED ->
              new Wording("needs a person", "Open a session with a person on call.");
          case UNREACHABLE -> new Wording("found the server unavailable", "Try again later.");
          default -> new Wording("got an unexpected answer", adviceOnUnexpected());
        };
    String step = stepName.isEmpty() ? "" : " at step " + stepName;
    String answer = last == null ? "" : " (" + last + ")";
    String said = access.detail(fail);
    String detail = said.isEmpty() ? "" : " " + said.replaceFirst("\\.?$", ".");
    String message =
        "The %s of %s %s%s%s.%s %s"
            .formatted(kind, account, wording.outcome(), step, answer, detail, wording.advice());
    if (outage != null) {
      String retryAfter = outage.header("Retry-After").orElse("");
      return Outage.answered(
          code, redactor.text(message), outage.status(), retryAfter, clock.instant());
    }
    return new UsherException(
        code, redactor.text(message), cause == null ? null : redactor.throwable(cause));
  }

  private String adviceOnUnexpected() {
    boolean isChallenged =
        last != null
            && last.status() == 401
            && BasicCredentials.isAskedFor(last.header("WWW-Authenticate").orElse(""));
    return isChallenged && kind.equals("login")
        ? "The server asks for HTTP Basic. If that is the app's login, write login: basic. If it is a gate, check the env's network.basic."
        : "Run `usher check` to see each step.";
  }

  /**
   * A gateway's error page says nothing about a password or a token, whatever a catch-all rule
   * makes of it. But some apps do answer a login that they refuse with 429 or 500, and an adapter
   * may know.
   */
  private boolean isOutage(int status, ErrorCode adapterSays) {
    boolean refusal =
        adapterSays == ErrorCode.LOCKED
            || (status == 500 && adapterSays != ErrorCode.UNEXPECTED_RESPONSE);
    return Outage.isMeantBy(status) && !(kind.equals("login") && refusal);
  }

  /** Who the flow says is logged in, or else who its last answer shows. */
  Optional<Identity> identity(FlowResult result) {
    return Optional.ofNullable(result.identity())
        .map(Identity::stated)
        .or(
            () ->
                Optional.ofNullable(last)
                    .flatMap(answer -> Identity.shownBy(answer.body(), account.username())));
  }

  /** The grant that this run ended with. */
  Grant grant(FlowResult done) {
    return Grant.of(done, lastSent, jar.cookies(), client, null);
  }

  @Override
  public Account account() {
    return account;
  }

  @Override
  public Secret credential(String name) {
    return credentials.use(name);
  }

  @Override
  public Secret totp() {
    return credentials.code();
  }

  @Override
  public Secret mailCode() {
    return credentials.mailed(ExpectedMail.Part.CODE);
  }

  @Override
  public Secret mailLink() {
    return credentials.mailed(ExpectedMail.Part.LINK);
  }

  @Override
  public List<Cookie> cookies() {
    return jar.cookies();
  }

  @Override
  public void conceal(Secret value) {
    redactor.add(value);
  }

  @Override
  public void note(String text) {
    transcript.noted(text);
  }
}
