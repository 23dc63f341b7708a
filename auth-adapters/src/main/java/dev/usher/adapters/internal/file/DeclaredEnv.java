package dev.usher.adapters.internal.file;

import dev.usher.adapters.internal.template.OsVariables;
import dev.usher.adapters.internal.template.Template;
import dev.usher.adapters.internal.template.UrlPart;
import dev.usher.adapters.internal.template.Variables;
import dev.usher.adapters.internal.template.Vocabulary;
import dev.usher.adapters.internal.yaml.Node;
import dev.usher.adapters.internal.yaml.Position;
import dev.usher.adapters.internal.yaml.Spelling;
import dev.usher.net.Origin;
import dev.usher.token.EnvSpec;
import dev.usher.token.UserSpec;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * One entry of {@code envs}. Its values may use each other, <code>${os.NAME}</code> and <code>
 * ${env}</code>; the last is left for {@link dev.usher.token.Env} to fill in.
 */
final class DeclaredEnv implements Variables {
  static final List<String> KEYS =
      List.of("app", "api", "realm", "users", "loginOrigins", "unsafeAllowPlainHttp");

  /** A section if it is a map. As text, it is a variable like any other. */
  private static final String NETWORK = "network";

  private static final int MAX_CHAIN = 16;
  private static final int MAX_VALUE_LENGTH = 8192;

  private final String name;
  private final Node node;
  private final OsVariables os;
  private final Vocabulary vocabulary;
  private final Map<String, Node> declared = new LinkedHashMap<>();
  private final Map<String, String> expanded = new HashMap<>();
  private final Set<String> expanding = new HashSet<>();

  DeclaredEnv(String name, Node node, OsVariables os, Vocabulary vocabulary) {
    this.name = name;
    this.node = node;
    this.os = os;
    this.vocabulary = vocabulary;
    if (node.find("app").isEmpty()) {
      throw Spelling.nearest("app", node.entries().keySet())
          .filter(key -> !KEYS.contains(key))
          .map(key -> node.require(key).error("unknown key. Did you mean \"app\"?"))
          .orElseGet(() -> node.error("needs the key \"app\", the URL of the app's pages."));
    }
    declared.put("app", node.require("app"));
    declared.put("api", node.find("api").orElse(node.require("app")));
    node.entries()
        .forEach(
            (key, value) -> {
              if (!KEYS.contains(key) && !(key.equals(NETWORK) && value.isMap())) {
                vocabulary.defineForEnv(key, value);
                declared.put(key, value);
              }
            });
  }

  /** The env, which may send credentials to each origin that the file names outright. */
  EnvSpec toSpec(List<UserSpec> users, NetworkReader networks) {
    EnvSpec.Builder spec = EnvSpec.builder(name, url(node.require("app")));
    node.find("api").map(this::url).ifPresent(spec::api);
    node.find("realm").map(DeclaredEnv::realm).ifPresent(spec::realm);
    node.find(NETWORK).filter(Node::isMap).map(networks::read).ifPresent(spec::network);
    node.find("loginOrigins")
        .ifPresent(list -> list.items().forEach(item -> spec.loginOrigin(url(item))));
    if (node.find("unsafeAllowPlainHttp").map(Node::flag).orElse(false)) {
      spec.unsafeAllowPlainHttp();
    }
    declared.forEach(
        (key, value) -> {
          if (!KEYS.contains(key)) {
            refuseMisspeltSection(key, value);
            spec.variable(key, value(key, value.position()));
          }
        });
    vocabulary.destinations().forEach(url -> url.fixedUrl(this).ifPresent(spec::loginOrigin));
    users.forEach(spec::user);
    return spec.build();
  }

  private static void refuseMisspeltSection(String key, Node value) {
    if (value.isMap() || value.isList()) {
      List<String> sections = Stream.concat(KEYS.stream(), Stream.of(NETWORK)).toList();
      throw value.error(
          "unknown key, and a variable must be text. " + Spelling.advice(key, sections));
    }
  }

  private static String realm(Node node) {
    if (node.text().contains("${")) {
      throw node.error("cannot hold a variable. Leave it out to give each env its own realm.");
    }
    return node.text();
  }

  /** A URL that depends on the process's environment is checked when the env is used. */
  private String url(Node value) {
    Template template = Template.parse(value.text().strip(), value.position());
    template.names().forEach(vocabulary::usedByEnv);
    String url = template.text(this).strip();
    if (template.names().stream().allMatch("env"::equals)
        && Origin.parse(url.replace("${env}", "1")).isEmpty()) {
      throw value.error("must be a URL that starts with http:// or https://.");
    }
    return url;
  }

  @Override
  public boolean isSetting(String variable) {
    return variable.equals("env")
        || variable.startsWith(Vocabulary.OS)
        || UrlPart.VARIABLES.contains(variable)
        || declared.containsKey(variable);
  }

  @Override
  public String value(String variable, Position usedAt) {
    if (variable.equals("env")) {
      return "${env}";
    }
    if (variable.startsWith(Vocabulary.OS)) {
      return os.value(variable, usedAt);
    }
    if (UrlPart.VARIABLES.contains(variable)) {
      return UrlPart.of(variable, expand(UrlPart.urlName(variable), usedAt).strip());
    }
    return expand(variable, usedAt);
  }

  private String expand(String key, Position usedAt) {
    Node value = declared.get(key);
    if (value == null) {
      Set<String> known = new TreeSet<>(declared.keySet());
      known.addAll(List.of("env", "os.NAME"));
      throw usedAt.error("${" + key + "} is an unknown variable. " + Spelling.advice(key, known));
    }
    String text = expanded.get(key);
    if (text == null) {
      if (!expanding.add(key) || expanding.size() > MAX_CHAIN) {
        throw value.error("depends on itself, or on a chain of over " + MAX_CHAIN + " variables.");
      }
      Template template = Template.parse(value.text(), value.position());
      template.names().forEach(vocabulary::usedByEnv);
      if (template.names().stream().mapToLong(n -> value(n, value.position()).length()).sum()
          > MAX_VALUE_LENGTH) {
        throw value.error("grows past the limit of " + MAX_VALUE_LENGTH + " characters.");
      }
      text = template.text(this);
      expanded.put(key, text);
      expanding.remove(key);
    }
    return text;
  }
}
