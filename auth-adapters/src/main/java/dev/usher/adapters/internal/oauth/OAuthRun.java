package dev.usher.adapters.internal.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.adapters.internal.oauth.OAuthClient.GrantType;
import dev.usher.adapters.internal.result.ResultSpec;
import dev.usher.adapters.internal.result.StatedLife;
import dev.usher.adapters.internal.template.Pkce;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.token.Attempt;
import dev.usher.token.Request;
import dev.usher.token.Response;
import dev.usher.token.Step;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;

/** One login or refresh of an {@link OAuthClient}: discovery, and the token endpoint. */
public final class OAuthRun {
  public static final String WHOLE_RESPONSE = "token_response";
  public static final List<String> FIELDS =
      List.of("access_token", "refresh_token", "id_token", "expires_in");

  // RFC 6749 has one code for every refusal, so providers tell them apart in words.
  private static final Pattern LOCKED =
      Pattern.compile("(?i)\\b(locked|blocked)|account (temporarily )?disabled|too.many.attempts");
  private static final Pattern NEEDS_PERSON =
      Pattern.compile(
          "(?i)(mfa|interaction|consent|login)_required|not fully set up|password.{0,20}expired"
              + "|multi-?factor|\\b(mfa|2fa)\\b|(sign.on|access) polic|(change|reset) (your |the )?password"
              // Entra: a second factor, an expired password, consent, terms, or a device's state.
              + "|AADSTS(5007[2469]|50055|50144|50158|50097|65001|5300[0-5])\\b");

  private record Endpoints(String token, String authorization) {}

  private final OAuthClient oauth;
  private final Attempt attempt;
  private final Function<Map<String, Secret>, Step> finish;

  OAuthRun(OAuthClient oauth, Attempt attempt, Function<Map<String, Secret>, Step> finish) {
    this.oauth = oauth;
    this.attempt = attempt;
    this.finish = finish;
  }

  /** The success that a token response stands for. */
  public static Step.Done done(Map<String, Secret> tokens) {
    Step.Done done =
        ResultSpec.withSaved(Step.done(), tokens)
            .bearer(Objects.requireNonNull(tokens.get("access_token")));
    String life = Optional.ofNullable(tokens.get("expires_in")).map(Secret::reveal).orElse("");
    // Some providers say 0 or -1 of a token that never ends.
    if (life.matches("|-\\d+|0+(\\.0+)?")) {
      return done;
    }
    return StatedLife.applyTo(done, life)
        .orElseThrow(
            () ->
                new UsherException(
                    ErrorCode.UNEXPECTED_RESPONSE,
                    "The provider's expires_in is neither a length of time nor a date. Write the login as steps, with an expires of your own."));
  }

  Step login() {
    return discover(
        endpoints -> oauth.grant() == GrantType.CODE ? authorize(endpoints) : grant(endpoints));
  }

  Step refresh(Secret token) {
    return discover(
        endpoints ->
            tokenRequest(endpoints, "refresh_token")
                .field("refresh_token", token)
                .then(response -> answer(response, true)));
  }

  private Step discover(Function<Endpoints, Step> next) {
    boolean needsPages = oauth.grant() == GrantType.CODE;
    String authorization = Objects.requireNonNullElse(oauth.authorizationUrl(), "");
    String tokenUrl = oauth.tokenUrl();
    if (tokenUrl != null && !(needsPages && authorization.isEmpty())) {
      return next.apply(new Endpoints(tokenUrl, authorization));
    }
    String issuer = tidy(Objects.requireNonNullElse(oauth.issuer(), attempt.env().api()));
    return Request.get(issuer + "/.well-known/openid-configuration")
        .named("discovery")
        .followRedirects()
        .then(
            document -> {
              Endpoints found =
                  new Endpoints(
                      Optional.ofNullable(oauth.tokenUrl())
                          .orElse(endpoint(document, "/token_endpoint")),
                      Optional.ofNullable(oauth.authorizationUrl())
                          .orElse(endpoint(document, "/authorization_endpoint")));
              String claimed = document.json("/issuer").map(OAuthRun::tidy).orElse("");
              if (claimed.isEmpty()
                  || found.token().isEmpty()
                  || (needsPages && found.authorization().isEmpty())) {
                return Step.unexpected()
                    .because("It lists no usable endpoints. Correct the issuer, or set the URLs.");
              }
              return isIssuer(claimed, issuer)
                  ? next.apply(found)
                  : Step.unexpected()
                      .because(
                          "It describes another issuer, %s. Name that one."
                              .formatted(document.json("/issuer").orElse("")));
            });
  }

  /** The document for all of a provider's tenants has a placeholder in the tenant's place. */
  private static boolean isIssuer(String claimed, String issuer) {
    return issuer.matches(
        Arrays.stream(claimed.split("%7B\\w+%7D", -1))
            .map(Pattern::quote)
            .collect(Collectors.joining("[^/]+")));
  }

  private static String endpoint(Response document, String pointer) {
    return document.json(pointer).filter(url -> Origin.parse(url).isPresent()).orElse("");
  }

  private static String tidy(String url) {
    return Objects.toString(HttpUrl.parse(url), url).replaceFirst("/+$", "");
  }

  private Step grant(Endpoints endpoints) {
    boolean forUser = oauth.grant() == GrantType.PASSWORD;
    Request request = tokenRequest(endpoints, forUser ? "password" : "client_credentials");
    oauth.parameters().forEach(request::field);
    if (forUser) {
      request.field("username", attempt.username()).field("password", attempt.password());
      if (attempt.account().hasCredential("totp")) {
        request.field("otp", attempt.totp());
      }
    }
    return request.then(response -> answer(response, true));
  }

  private Step authorize(Endpoints endpoints) {
    Secret verifier = Secret.of(Pkce.random());
    attempt.conceal(verifier);
    String state = Pkce.random();
    Request request =
        Request.get(endpoints.authorization())
            .named("authorize")
            .asPage()
            .query("response_type", "code")
            .query("client_id", oauth.clientId())
            .query("redirect_uri", oauth.redirectUri())
            .query("state", state)
            .query("nonce", Pkce.random())
            .query("code_challenge", Pkce.challenge(verifier))
            .query("code_challenge_method", "S256");
    oauth.parameters().forEach(request::query);
    return request.then(
        new ProviderPages(
            attempt,
            oauth.redirectUri(),
            redirect -> exchange(redirect, state, verifier, endpoints)));
  }

  private Step exchange(
      Function<String, Optional<String>> redirect,
      String state,
      Secret verifier,
      Endpoints endpoints) {
    Optional<Secret> code = redirect.apply("code").map(Secret::of);
    if (code.isEmpty()) {
      String said = said(redirect.apply("error"), redirect.apply("error_description"));
      return (NEEDS_PERSON.matcher(said).find() ? Step.humanRequired() : Step.unexpected())
          .because("The provider sent no code. " + said);
    }
    attempt.conceal(code.get());
    if (!redirect.apply("state").equals(Optional.of(state))) {
      return Step.unexpected().because("The code came with the state of another request.");
    }
    return tokenRequest(endpoints, "authorization_code")
        .field("code", code.get())
        .field("redirect_uri", oauth.redirectUri())
        .field("code_verifier", verifier)
        .then(response -> answer(response, false));
  }

  private Request tokenRequest(Endpoints endpoints, String grantType) {
    Request request =
        Request.post(endpoints.token())
            .named("token")
            .header("Accept", "application/json")
            .field("grant_type", grantType);
    Optional<Secret> secret = secretName().map(attempt::credential);
    if (secret.isEmpty() || oauth.secretInBody()) {
      secret.ifPresent(value -> request.field("client_secret", value));
      return request.field("client_id", oauth.clientId());
    }
    String pair =
        URLEncoder.encode(oauth.clientId(), UTF_8)
            + ":"
            + URLEncoder.encode(secret.get().reveal(), UTF_8);
    Secret basic = Secret.of(Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
    attempt.conceal(basic);
    return request.header("Authorization", "Basic " + basic.reveal());
  }

  private Optional<String> secretName() {
    if (attempt.account().hasCredential(OAuthClient.SECRET)) {
      return Optional.of(OAuthClient.SECRET);
    }
    return Optional.of("password").filter(unused -> oauth.grant() == GrantType.CLIENT_CREDENTIALS);
  }

  /** A refused grant speaks of the user's credential unless the grant was a code. */
  private Step answer(Response response, boolean grantIsCredential) {
    if (response.status() / 100 == 2 && response.json("/access_token").isPresent()) {
      Map<String, Secret> tokens = new HashMap<>();
      FIELDS.forEach(name -> response.secret("/" + name).ifPresent(v -> tokens.put(name, v)));
      tokens.put(WHOLE_RESPONSE, Secret.of(response.body()));
      attempt.note("got an access token");
      return finish.apply(tokens);
    }
    String error = response.json("/error").orElse("");
    if (error.isEmpty() || response.status() >= 500) {
      return Step.unexpected().because("It has no access token.");
    }
    String said = said(Optional.of(error), response.json("/error_description"));
    if (LOCKED.matcher(said).find()) {
      return Step.locked().because(said);
    }
    if (NEEDS_PERSON.matcher(said).find()) {
      return Step.humanRequired().because(said);
    }
    boolean refused =
        error.equals("invalid_grant")
            ? grantIsCredential
            : error.matches("(invalid|unauthorized)_client") && secretName().isPresent();
    return (refused ? Step.badCredentials() : Step.unexpected()).because(said);
  }

  private static String said(Optional<String> error, Optional<String> description) {
    return error
        .map(code -> "It said " + code + description.map(": "::concat).orElse("") + ".")
        .orElse("");
  }
}
