package dev.usher.adapters;

import dev.usher.adapters.internal.oauth.OAuthClient;
import dev.usher.adapters.internal.oauth.OAuthClient.GrantType;
import dev.usher.adapters.internal.oauth.OAuthRun;
import dev.usher.token.Attempt;
import dev.usher.token.Login;
import dev.usher.token.Step;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A ready-made OAuth 2 or OpenID Connect login, for an adapter to delegate to. Immutable.
 *
 * <pre>{@code
 * private final OAuth oauth = OAuth.authorizationCode("spa", "https://app.example.com/cb").build();
 *
 * public Step login(Attempt attempt) {
 *   return oauth.login(attempt);
 * }
 *
 * public Optional<Step> refresh(Attempt attempt, Login login) {
 *   return oauth.refresh(attempt, login);
 * }
 * }</pre>
 *
 * <p>The login's bearer is the access token, and it ends after {@code expires_in}. It saves {@code
 * token_response}, which is the whole answer, and each of {@code access_token}, {@code
 * refresh_token}, {@code id_token} and {@code expires_in} that the provider sends. The ID token is
 * passed on, not validated.
 *
 * <p>A provider that is not on the app's or the API's origin must be named in {@link
 * dev.usher.token.EnvSpec.Builder#loginOrigin(String)}, or it is sent no credential.
 */
public final class OAuth {
  /** The name of the user's credential that holds a confidential client's secret. */
  public static final String CLIENT_SECRET = OAuthClient.SECRET;

  private final OAuthClient client;

  private OAuth(OAuthClient client) {
    this.client = client;
  }

  /** The password grant. For a user with a TOTP seed, a code goes with it as {@code otp}. */
  public static Builder passwordGrant(String clientId) {
    return new Builder(GrantType.PASSWORD, clientId, "");
  }

  /** The client credentials grant, with the user's {@link #CLIENT_SECRET}, or else password. */
  public static Builder clientCredentials(String clientId) {
    return new Builder(GrantType.CLIENT_CREDENTIALS, clientId, "");
  }

  /**
   * The authorization code flow with PKCE. It fills in the provider's HTML forms for the user name,
   * password and one-time code, each at most once; any other page is {@code human_required}. The
   * scope is {@code openid} unless set.
   *
   * @param redirectUri one that the client has registered. No request is sent to it.
   */
  public static Builder authorizationCode(String clientId, String redirectUri) {
    return new Builder(GrantType.CODE, clientId, redirectUri);
  }

  /** Begins a login. */
  public Step login(Attempt attempt) {
    return client.login(attempt, OAuthRun::done);
  }

  /** Begins a refresh, or returns nothing if the login has no refresh token. */
  public Optional<Step> refresh(Attempt attempt, Login login) {
    return client.refresh(attempt, login.saved(), OAuthRun::done);
  }

  /** Collects a flow's settings. */
  public static final class Builder {
    private final GrantType grant;
    private final String clientId;
    private final String redirectUri;
    private final Map<String, String> parameters = new LinkedHashMap<>();
    private @Nullable String issuer;
    private @Nullable String tokenUrl;
    private @Nullable String authorizationUrl;
    private boolean secretInBody;

    private Builder(GrantType grant, String clientId, String redirectUri) {
      this.grant = grant;
      this.clientId = clientId;
      this.redirectUri = redirectUri;
    }

    /** Sets whose discovery document gives the endpoints. The default is the env's API URL. */
    public Builder issuer(String url) {
      issuer = url;
      return this;
    }

    /** Sets the token endpoint, for a provider without discovery. */
    public Builder tokenUrl(String url) {
      tokenUrl = url;
      return this;
    }

    /** Sets the authorization endpoint, for a provider without discovery. */
    public Builder authorizationUrl(String url) {
      authorizationUrl = url;
      return this;
    }

    /** Sets the scopes, separated by spaces. */
    public Builder scope(String scope) {
      return parameter("scope", scope);
    }

    /** Adds a parameter, such as {@code audience}, to the request that starts the grant. */
    public Builder parameter(String name, String value) {
      parameters.put(name, value);
      return this;
    }

    /** Sends the client's secret as a form field. The default is HTTP Basic. */
    public Builder secretInBody() {
      secretInBody = true;
      return this;
    }

    /** The flow. */
    public OAuth build() {
      return new OAuth(
          new OAuthClient(
              grant,
              clientId,
              redirectUri,
              issuer,
              tokenUrl,
              authorizationUrl,
              parameters,
              secretInBody));
    }
  }
}
