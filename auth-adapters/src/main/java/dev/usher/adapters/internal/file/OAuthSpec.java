package dev.usher.adapters.internal.file;

import dev.usher.adapters.internal.oauth.OAuthClient;
import dev.usher.adapters.internal.oauth.OAuthRun;
import dev.usher.adapters.internal.template.Scope;
import dev.usher.adapters.internal.template.Template;
import dev.usher.adapters.internal.template.TemplateParser;
import dev.usher.adapters.internal.template.Vocabulary;
import dev.usher.adapters.internal.yaml.Node;
import dev.usher.secret.Secret;
import dev.usher.token.Step;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The {@code oauth} key: an {@link OAuthClient} whose settings may differ from env to env. */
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
    TemplateParser templates = vocabulary.templates(Vocabulary.Place.RESPONSE);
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
    node.find("clientSecret").ifPresent(source -> users.giveEveryone(OAuthClient.SECRET, source));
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

  private OAuthClient fill(Scope scope) {
    Function<String, Optional<String>> setting =
        key -> Optional.ofNullable(settings.get(key)).map(template -> template.text(scope));
    Map<String, String> filled = new LinkedHashMap<>();
    setting.apply("scope").ifPresent(words -> filled.put("scope", words));
    parameters.forEach((name, value) -> filled.put(name.text(scope), value.text(scope)));
    return new OAuthClient(
        OAuthClient.GrantType.valueOf(flow.toUpperCase(Locale.ROOT)),
        setting.apply("clientId").orElseThrow(),
        setting.apply("redirectUri").orElse(""),
        setting.apply("issuer").orElse(null),
        setting.apply("tokenUrl").orElse(null),
        setting.apply("authorizationUrl").orElse(null),
        filled,
        secretInBody);
  }
}
