package dev.usher.adapters.internal.result;

import dev.usher.adapters.internal.template.Template;
import dev.usher.adapters.internal.template.TemplateParser;
import dev.usher.adapters.internal.template.Variables;
import dev.usher.adapters.internal.yaml.Node;
import dev.usher.internal.CookieLimits;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A cookie that {@code inject} makes from saved values, as the app's own script would. */
final class CookieSpec {
  private static final List<String> KEYS =
      List.of("value", "domain", "path", "httpOnly", "sameSite");

  private final Template name;
  private final Template value;
  private final Optional<Template> domain;
  private final Optional<Template> path;
  private final boolean httpOnly;
  private final Cookie.SameSite sameSite;

  CookieSpec(String key, Node node, TemplateParser templates) {
    Optional<Node> settings = Optional.of(node).filter(Node::isMap).map(it -> it.allowing(KEYS));
    name = templates.parse(key, node);
    value = templates.parse(settings.map(it -> it.require("value")).orElse(node));
    domain = settings.flatMap(it -> it.find("domain")).map(templates::parse);
    path = settings.flatMap(it -> it.find("path")).map(templates::parse);
    httpOnly = settings.flatMap(it -> it.find("httpOnly")).map(Node::flag).orElse(false);
    sameSite =
        settings
            .flatMap(it -> it.find("sameSite"))
            .map(it -> it.choice(List.of("Strict", "Lax", "None")).toUpperCase(Locale.ROOT))
            .map(Cookie.SameSite::valueOf)
            .orElse(Cookie.SameSite.LAX);
  }

  /** It is {@code Secure} on https, and wherever its name or {@code SameSite} needs that. */
  Cookie fill(Origin origin, Variables variables) {
    String key = name.text(variables);
    String text = value.text(variables);
    String under = path.map(it -> it.text(variables)).filter(it -> !it.isEmpty()).orElse("/");
    Optional<String> objection = CookieLimits.objection(key, text, under);
    if (objection.isPresent()) {
      throw value.position().error("gave a cookie that no browser keeps: " + objection.get() + ".");
    }
    String host =
        domain.map(it -> it.text(variables).replaceFirst("^\\.?", ".")).orElse(origin.host());
    Cookie cookie =
        Cookie.builder(key, Secret.of(text), host)
            .path(under)
            .httpOnly(httpOnly)
            .sameSite(sameSite)
            .secure(
                origin.scheme().equals("https")
                    || sameSite == Cookie.SameSite.NONE
                    || key.matches("(?i)__(host|secure)-.*"))
            .build();
    if (!cookie.covers(origin)) {
      throw value.position().error("has a domain that does not cover " + origin + ".");
    }
    return cookie;
  }

  /** The variable that is the whole value, if one is. */
  Optional<String> variable() {
    return value.soleName();
  }

  Optional<Secret> valueIn(BrowserState state, Origin origin, Variables variables) {
    return state.cookies().stream()
        .filter(cookie -> cookie.covers(origin) && cookie.name().equals(name.text(variables)))
        .map(Cookie::value)
        .findFirst();
  }
}
