package dev.usher.adapters.internal.result;

import dev.usher.adapters.internal.template.JsonTemplate;
import dev.usher.adapters.internal.template.Scope;
import dev.usher.adapters.internal.template.Template;
import dev.usher.adapters.internal.template.TemplateParser;
import dev.usher.adapters.internal.template.Vocabulary;
import dev.usher.adapters.internal.yaml.Node;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.state.Cookie;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code inject} list: what of a login reaches the browser, and where. */
public final class Injection {
  private static final List<String> KINDS =
      List.of("localStorage", "sessionStorage", "cookies", "headers", "indexedDB");
  private static final List<String> KEYS =
      Stream.concat(Stream.of("origin"), KINDS.stream()).toList();

  private interface Item {
    void addTo(BrowserState.Builder state, Scope scope, List<Cookie> cookies);
  }

  /** A storage item that is exactly one variable, which can so be read back from a browser. */
  private record Mirror(String name, BiFunction<BrowserState, Scope, Optional<Secret>> read) {}

  private final List<Item> items = new ArrayList<>();
  private final List<Mirror> mirrors = new ArrayList<>();
  private final TemplateParser templates;

  public Injection(List<Node> entries, Vocabulary vocabulary) {
    templates = vocabulary.templates(Vocabulary.Place.RESULT);
    entries.forEach(this::read);
  }

  private void read(Node entry) {
    String kind = entry.allowing(KEYS).oneOf(KINDS);
    Node content = entry.require(kind);
    Optional<Template> named = entry.find("origin").map(templates::parseUrl);
    Function<Scope, Origin> origin =
        scope -> named.map(url -> origin(url, scope)).orElse(Origin.of(scope.env().app()));
    switch (kind) {
      case "cookies" -> {
        if (content.isMap()) {
          content.entries().forEach((name, value) -> readCookie(name, value, origin));
        } else {
          readCookies(content, named);
        }
      }
      case "headers" -> readHeaders(content, origin);
      case "indexedDB" -> {
        ObjectStore store = new ObjectStore(content, templates);
        items.add((state, scope, cookies) -> store.addTo(state, origin.apply(scope), scope));
      }
      default ->
          content
              .entries()
              .forEach(
                  (key, value) -> readStorage(kind.equals("localStorage"), origin, key, value));
    }
  }

  private static Origin origin(Template url, Scope scope) {
    return Origin.parse(url.text(scope))
        .orElseThrow(() -> url.position().error("did not give an http or https URL."));
  }

  /** With no origin, a cookie keeps its own host, which is often the API's or a provider's. */
  private void readCookies(Node content, Optional<Template> origin) {
    boolean all = content.is("all");
    List<Template> names = content.items().stream().map(templates::parse).toList();
    items.add(
        (state, scope, cookies) -> {
          List<String> wanted = names.stream().map(name -> name.text(scope)).toList();
          cookies.stream()
              .filter(cookie -> all || wanted.contains(cookie.name()))
              .filter(cookie -> origin.map(url -> cookie.covers(origin(url, scope))).orElse(true))
              .forEach(state::cookie);
        });
  }

  private void readCookie(String name, Node node, Function<Scope, Origin> origin) {
    CookieSpec cookie = new CookieSpec(name, node, templates);
    items.add((state, scope, cookies) -> state.cookie(cookie.fill(origin.apply(scope), scope)));
    cookie
        .variable()
        .ifPresent(
            variable ->
                mirrors.add(
                    new Mirror(
                        variable,
                        (state, scope) -> cookie.valueIn(state, origin.apply(scope), scope))));
  }

  private void readHeaders(Node content, Function<Scope, Origin> origin) {
    templates
        .parseHeaders(content)
        .forEach(
            (name, value) ->
                items.add(
                    (state, scope, cookies) ->
                        state.header(
                            origin.apply(scope), name.text(scope), headerValue(value, scope))));
  }

  private static Secret headerValue(Template template, Scope scope) {
    String value = template.text(scope).strip();
    if (value.chars().anyMatch(c -> c < ' ' && c != '\t')) {
      throw template.position().error("gave a line break or control character for a header.");
    }
    return Secret.of(value);
  }

  private void readStorage(boolean local, Function<Scope, Origin> origin, String name, Node node) {
    Template key = templates.parse(name, node);
    Function<Scope, String> value;
    if (node.isMap() || node.isList()) {
      JsonTemplate json = JsonTemplate.read(node, templates);
      value = scope -> json.fill(scope).toString();
    } else {
      Template text = templates.parse(node);
      value = text::text;
      BiFunction<BrowserState, Scope, Optional<Secret>> read =
          (state, scope) -> {
            Origin at = origin.apply(scope);
            Map<String, Secret> area = local ? state.localStorage(at) : state.sessionStorage(at);
            return Optional.ofNullable(area.get(key.text(scope)));
          };
      text.soleName().ifPresent(variable -> mirrors.add(new Mirror(variable, read)));
    }
    items.add(
        (state, scope, cookies) -> {
          Secret secret = Secret.of(value.apply(scope));
          if (local) {
            state.localStorage(origin.apply(scope), key.text(scope), secret);
          } else {
            state.sessionStorage(origin.apply(scope), key.text(scope), secret);
          }
        });
  }

  public BrowserState state(Scope scope, List<Cookie> cookies) {
    BrowserState.Builder state = BrowserState.builder();
    items.forEach(item -> item.addTo(state, scope, cookies));
    return state.build();
  }

  /** The variables that {@link #readBack} can find. */
  public Set<String> mirrored() {
    return mirrors.stream().map(Mirror::name).collect(Collectors.toUnmodifiableSet());
  }

  /** The values that these variables have in the state which a person's login left. */
  public Map<String, Secret> readBack(Set<String> names, BrowserState state, Scope scope) {
    Map<String, Secret> found = new HashMap<>();
    for (Mirror mirror : mirrors) {
      if (names.contains(mirror.name())) {
        mirror.read().apply(state, scope).ifPresent(value -> found.put(mirror.name(), value));
      }
    }
    return found;
  }
}
