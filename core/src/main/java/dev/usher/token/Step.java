package dev.usher.token;

import dev.usher.ErrorCode;
import dev.usher.secret.Secret;
import dev.usher.token.internal.grant.Expiry;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a flow does next: send a request, succeed or fail. */
public sealed interface Step {
  /** Success. Add what the login keeps with the methods of {@link Done}. */
  static Done done() {
    return new Done(Map.of(), null, Expiry.DEFAULT, null);
  }

  /** The server refused a credential. It is not sent again until the cool-down has passed. */
  static Fail badCredentials() {
    return new Fail(ErrorCode.BAD_CREDENTIALS, "");
  }

  /** The server has locked the account. This too starts the cool-down. */
  static Fail locked() {
    return new Fail(ErrorCode.LOCKED, "");
  }

  /** Only a person can go on from here. */
  static Fail humanRequired() {
    return new Fail(ErrorCode.HUMAN_REQUIRED, "");
  }

  /** The flow has no answer to this response. The error will give its URL, status and type. */
  static Fail unexpected() {
    return new Fail(ErrorCode.UNEXPECTED_RESPONSE, "");
  }

  /** Sends a request. {@link Request#then(Flow)} makes one. Immutable. */
  final class Send implements Step {
    private final Request request;
    private final Flow flow;

    Send(Request request, Flow flow) {
      this.request = request;
      this.flow = flow;
    }

    /** What to send. */
    public Request request() {
      return request;
    }

    /** What gets the response. */
    public Flow flow() {
      return flow;
    }
  }

  /**
   * Ends a flow in success. The login keeps the attempt's cookies and what is added here. Unless
   * told otherwise, it ends at the bearer's {@code exp} if that is a JWT, and else after 8 hours.
   *
   * <p>Immutable: each method returns a changed copy.
   */
  final class Done implements Step {
    final Map<String, Secret> saved;
    final @Nullable Secret bearer;
    final Expiry expiry;
    final @Nullable String identity;

    private Done(
        Map<String, Secret> saved,
        @Nullable Secret bearer,
        Expiry expiry,
        @Nullable String identity) {
      this.saved = saved;
      this.bearer = bearer;
      this.expiry = expiry;
      this.identity = identity;
    }

    /** Keeps a value for {@link Login#saved(String)}. */
    public Done save(String name, Secret value) {
      Map<String, Secret> more = new HashMap<>(saved);
      more.put(name, value);
      return new Done(Map.copyOf(more), bearer, expiry, identity);
    }

    /** Sets the token for API calls. */
    public Done bearer(Secret token) {
      return new Done(saved, token, expiry, identity);
    }

    /** Ends the login at this time. */
    public Done expiresAt(Instant time) {
      return new Done(saved, bearer, Expiry.at(time), identity);
    }

    /** Ends the login this long after the last request was sent. */
    public Done expiresIn(Duration life) {
      return new Done(saved, bearer, Expiry.after(life), identity);
    }

    /** Ends the login at this JWT's {@code exp}. The signature is not checked. */
    public Done expiresWithJwt(Secret jwt) {
      return new Done(saved, bearer, Expiry.withJwt(jwt), identity);
    }

    /** Ends the login when this cookie ends, or after 8 hours if it has no expiry. */
    public Done expiresWithCookie(String name) {
      return new Done(saved, bearer, Expiry.withCookie(name), identity);
    }

    /**
     * In a verify flow, says who the server takes the login for: a name or an id that is the same
     * for all of the user's logins. What a page makes of a login is saved only if this is
     * unchanged.
     */
    public Done identity(String who) {
      return new Done(saved, bearer, expiry, who);
    }
  }

  /** Ends a flow in failure. Immutable. */
  final class Fail implements Step {
    final ErrorCode code;
    final String detail;

    private Fail(ErrorCode code, String detail) {
      this.code = code;
      this.detail = detail;
    }

    /** A copy with a sentence for the error message. Known secrets are redacted from it. */
    public Fail because(String detail) {
      return new Fail(code, detail);
    }

    /** The code of the error that the caller gets. */
    public ErrorCode code() {
      return code;
    }
  }
}
