package dev.usher.adapters;

import dev.usher.adapters.internal.yaml.Node;
import dev.usher.secret.Secret;
import dev.usher.token.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The {@code oauth} key: an {@link OAuth} flow whose settings may differ from env to env. */
final class OAuthSpec {
  private static final List<String> KEYS =
      List.of(
          "flow",
          "issuer",
          "tokenUrl",
          "authorizationUrl",
          "clientId",
          "clientSecret",
          "clientAuth",
          "redirectUri",
          "scope",
          "parameters");

  private final String flow;
  private final Map<String, Template> settings = new HashMap<>();
  private final Map<Template, Template> parameters;
  private final boolean secretInBody;

  OAuthSpec(Node node, Vocabulary vocabulary, UserReader users) {
    node.allowing(KEYS);
    flow = node.require("flow").choice(List.of("code", "password", "client_credentials"));
    Templates templates = vocabulary.templates(Vocabulary.Place.RESPONSE);
    settings.put("clientId", templates.parse(node.require("clientId")));
    if (flow.equals("code")) {
      settings.put("redirectUri", templates.parse(node.require("redirectUri")));
    }
    for (String key : List.of("issuer", "tokenUrl", "authorizationUrl")) {
      node.find(key)
          .ifPresent(url -> settings.put(key, vocabulary.destination(templates.parseUrl(url))));
    }
    node.find("scope")
        .ifPresent(
            scope -> {
              List<String> words = scope.items().stream().map(Node::text).toList();
              settings.put("scope", templates.parse(String.join(" ", words), scope));
            });
    parameters = node.find("parameters").map(templates::parseMap).orElse(Map.of());
    secretInBody =
        node.find("clientAuth")
            .filter(how -> how.choice(List.of("basic", "post")).equals("post"))
            .isPresent();
    node.find("clientSecret").ifPresent(source -> users.giveEveryone(OAuth.CLIENT_SECRET, source));
    OAuthRun.FIELDS.forEach(name -> vocabulary.defineSaved(name, node));
    vocabulary.defineSaved(OAuthRun.WHOLE_RESPONSE, node);
  }

  Procedure login() {
    return (scope, finish) ->
        Optional.of(fill(scope).login(scope.attempt(), saving(scope, finish)));
  }

  Procedure refresh() {
    return (scope, finish) ->
        fill(scope).refresh(scope.attempt(), scope.saved(), saving(scope, finish));
  }

  private static Function<Map<String, Secret>, Step> saving(
      Scope scope, UnaryOperator<Step.Done> finish) {
    return tokens -> {
      tokens.forEach(scope::save);
      return finish.apply(OAuthRun.done(tokens));
    };
  }

  private OAuth fill(Scope scope) {
    Function<String, Optional<String>> setting =
        key -> Optional.ofNullable(settings.get(key)).map(template -> template.text(scope));
    String clientId = setting.apply("clientId").orElseThrow();
    OAuth.Builder oauth =
        switch (flow) {
          case "password" -> OAuth.passwordGrant(clientId);
          case "client_credentials" -> OAuth.clientCredentials(clientId);
          default -> OAuth.authorizationCode(clientId, setting.apply("redirectUri").orElseThrow());
        };
    setting.apply("issuer").ifPresent(oauth::issuer);
    setting.apply("tokenUrl").ifPresent(oauth::tokenUrl);
    setting.apply("authorizationUrl").ifPresent(oauth::authorizationUrl);
    setting.apply("scope").ifPresent(oauth::scope);
    parameters.forEach((name, value) -> oauth.parameter(name.text(scope), value.text(scope)));
    return (secretInBody ? oauth.secretInBody() : oauth).build();
  }
}
