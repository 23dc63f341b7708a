package dev.usher.token;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.Redactor;
import dev.usher.state.Cookie;
import dev.usher.token.internal.Client;
import dev.usher.token.internal.FlowObserver;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** One run of the state machine: it sends what a flow asks for, until the flow ends. */
final class FlowRun implements Attempt {
  private static final int MOST_REQUESTS = 30;
  private static final Set<Integer> TRY_LATER = Set.of(408, 429, 502, 503, 504);

  private record Wording(String outcome, String advice) {}

  private final Machinery machinery;
  private final Account account;
  private final Client client;
  private final Credentials credentials;
  private final Redactor redactor;
  private final Commentary commentary;
  private final CookieJar jar;
  private String kind = "";
  private String stepName = "";
  private int requests;
  private Instant lastSent;
  private @Nullable Response last;

  FlowRun(
      Machinery machinery,
      Caller caller,
      @Nullable Grant earlier,
      Redactor redactor,
      FlowObserver observer) {
    this.machinery = machinery;
    this.account = caller.account();
    this.client = earlier == null ? caller.client() : caller.clientFor(earlier);
    this.credentials = machinery.credentialsOf(account);
    this.redactor = redactor;
    this.commentary = new Commentary(observer, redactor);
    List<Cookie> cookies = earlier == null ? List.of() : earlier.cookies();
    this.jar = new CookieJar(cookies, account.env().app(), machinery.clock());
    this.lastSent = machinery.clock().instant();
    if (earlier != null) {
      earlier.addSecretsTo(redactor);
    }
  }

  /**
   * Runs a flow to its end.
   *
   * @return its last step, or nothing if the adapter has no such flow
   * @throws UsherException if it fails, for whatever reason
   */
  Optional<Step.Done> run(String flow, Function<Attempt, Optional<Step>> begin) {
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

  private Step.Done runFrom(Step first) {
    commentary.began(kind);
    boolean succeeded = false;
    try {
      Step step = first;
      while (step instanceof Step.Send send) {
        step = answer(send);
      }
      if (step instanceof Step.Fail fail) {
        throw failure(fail, null);
      }
      Step.Done done = (Step.Done) step;
      Grant.addSecretsTo(redactor, done.bearer, done.saved);
      succeeded = true;
      return done;
    } finally {
      commentary.ended(succeeded);
    }
  }

  private Step answer(Step.Send send) {
    Request request = send.request();
    stepName = request.name;
    Response response = exchange(request);
    while (request.followsRedirects && response.redirect().isPresent()) {
      request = redirected(request, response.status(), response.redirect().orElseThrow());
      response = exchange(request);
    }
    return send.flow().next(response);
  }

  private Request redirected(Request from, int status, HttpUrl to) {
    Request next = from.redirectedTo(to, status == 307 || status == 308);
    if (!next.body.isEmpty() && !next.origin().equals(from.origin())) {
      // The body may hold a refresh token or an authorization code, as well as a password.
      Credentials.requireSafe(account, next.origin());
    }
    return next;
  }

  private Response exchange(Request request) {
    if (++requests > MOST_REQUESTS) {
      throw failure(
          Step.unexpected().because("It had not ended after " + MOST_REQUESTS + " requests."),
          null);
    }
    credentials.guard(request);
    commentary.sending(stepName, request);
    lastSent = machinery.clock().instant();
    Response response = machinery.transport().send(request, client, jar);
    last = response;
    commentary.received(response, jar);
    return response;
  }

  private UsherException failure(Step.Fail fail, @Nullable Throwable cause) {
    // A gateway's error page says nothing about a token, whatever a catch-all rule makes of it.
    boolean outage = last != null && TRY_LATER.contains(last.status()) && !kind.equals("login");
    ErrorCode code = outage ? ErrorCode.UNREACHABLE : fail.code;
    Wording wording =
        switch (code) {
          case BAD_CREDENTIALS ->
              new Wording("was refused", "Check the user's password and TOTP seed.");
          case LOCKED -> new Wording("found the account locked", "Unlock it, or wait.");
          case HUMAN_REQUIRED ->
              new Wording("needs a person", "Open a session with a person on call.");
          case UNREACHABLE -> new Wording("found the server unavailable", "Try again later.");
          default -> new Wording("got an unexpected answer", "Run `usher check` to see each step.");
        };
    String step = stepName.isEmpty() ? "" : " at step " + stepName;
    String answer = last == null ? "" : " (" + last + ")";
    String detail = fail.detail.isEmpty() ? "" : " " + fail.detail.replaceFirst("\\.?$", ".");
    String message =
        "The %s of %s %s%s%s.%s %s"
            .formatted(kind, account, wording.outcome(), step, answer, detail, wording.advice());
    return new UsherException(
        code, redactor.text(message), cause == null ? null : redactor.throwable(cause));
  }

  /** The grant that this run ended with. */
  Grant grant(Step.Done done) {
    return Grant.of(done, lastSent, jar.cookies(), client, null);
  }

  Credentials credentials() {
    return credentials;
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
  public List<Cookie> cookies() {
    return jar.cookies();
  }

  @Override
  public void conceal(Secret value) {
    redactor.add(value);
  }

  @Override
  public void note(String text) {
    commentary.noted(text);
  }
}
