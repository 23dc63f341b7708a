package dev.usher.adapters.internal.oauth;

import dev.usher.secret.Secret;
import dev.usher.token.Attempt;
import dev.usher.token.Step;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The settings of one OAuth client, from Java or from a file. */
public record OAuthClient(
    GrantType grant,
    String clientId,
    String redirectUri,
    @Nullable String issuer,
    @Nullable String tokenUrl,
    @Nullable String authorizationUrl,
    Map<String, String> parameters,
    boolean secretInBody) {
  /** The name of the user's credential that holds a confidential client's secret. */
  public static final String SECRET = "clientSecret";

  /** How the client gets its first token. */
  public enum GrantType {
    PASSWORD,
    CLIENT_CREDENTIALS,
    CODE
  }

  public OAuthClient {
    Map<String, String> all = new LinkedHashMap<>();
    if (grant == GrantType.CODE) {
      all.put("scope", "openid");
    }
    all.putAll(parameters);
    parameters = Collections.unmodifiableMap(all);
  }

  /** Begins a login, whose tokens go to {@code finish}. */
  public Step login(Attempt attempt, Function<Map<String, Secret>, Step> finish) {
    return new OAuthRun(this, attempt, finish).login();
  }

  /** Begins a refresh, if a refresh token was saved. */
  public Optional<Step> refresh(
      Attempt attempt, Map<String, Secret> saved, Function<Map<String, Secret>, Step> finish) {
    return Optional.ofNullable(saved.get("refresh_token"))
        .map(token -> new OAuthRun(this, attempt, finish).refresh(token));
  }
}
