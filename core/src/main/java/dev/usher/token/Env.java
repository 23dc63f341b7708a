package dev.usher.token;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Digests;
import dev.usher.internal.WebUrls;
import dev.usher.net.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** One deployment of a frontend, from {@link FrontendAdapter#env(String)}. Immutable. */
public final class Env {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{[^}]*}");

  private final FrontendAdapter adapter;
  private final EnvSpec spec;
  private final String name;
  private final String app;
  private final String api;
  private final Set<Origin> origins = new LinkedHashSet<>();
  private final String realmDigest;

  private Env(FrontendAdapter adapter, List<EnvSpec> declared, EnvSpec spec, String name) {
    this.adapter = adapter;
    this.spec = spec;
    this.name = name;
    app = url("app", spec.app);
    api = url("api", spec.api);
    origins.add(Origin.of(app));
    origins.add(Origin.of(api));
    spec.loginOrigins.forEach(url -> origins.add(Origin.of(url("login origin", url))));
    Stream<EnvSpec> realm =
        spec.realm == null
            ? Stream.of(spec)
            : declared.stream().filter(other -> Objects.equals(spec.realm, other.realm));
    realmDigest = Digests.of(realm.map(Env::digest).distinct().sorted().toList());
  }

  static Env resolve(FrontendAdapter adapter, String name) {
    List<EnvSpec> declared = adapter.envs();
    Optional<EnvSpec> exact =
        declared.stream().filter(spec -> spec.name().equals(name) && spec.matches(name)).findAny();
    return exact
        .or(() -> declared.stream().filter(spec -> spec.matches(name)).findFirst())
        .map(spec -> new Env(adapter, declared, spec, name))
        .orElseThrow(
            () ->
                invalid(
                    "The adapter %s has no env named \"%s\". Use one of %s."
                        .formatted(adapter.name(), name, declared)));
  }

  /** Covers all that can steer a request, so a changed URL is never sent an old server's token. */
  private static String digest(EnvSpec spec) {
    List<String> parts = new ArrayList<>(List.of(tidy(spec.app), tidy(spec.api)));
    spec.loginOrigins.stream().map(Env::tidy).distinct().sorted().forEach(parts::add);
    spec.variables.forEach((key, value) -> parts.add(key + "=" + value));
    return Digests.of(parts);
  }

  private static String tidy(String url) {
    return WebUrls.parse(url).map(HttpUrl::toString).orElse(url).replaceAll("/+$", "");
  }

  private String url(String role, String declared) {
    String text = named(declared);
    String subject = "The %s URL of env %s in adapter %s".formatted(role, name, adapter.name());
    Matcher unset = PLACEHOLDER.matcher(text);
    if (unset.find()) {
      throw invalid(subject + " needs " + unset.group() + ", which is not set. Set it.");
    }
    HttpUrl url = WebUrls.parse(text).orElse(null);
    if (url == null || !url.username().isEmpty() || !url.password().isEmpty()) {
      throw invalid(subject + " must start with http:// or https://, and hold no password.");
    }
    return tidy(text);
  }

  private String named(String template) {
    return template.replace("${env}", name);
  }

  private static UsherException invalid(String message) {
    return new UsherException(ErrorCode.INVALID_CONFIG, message);
  }

  /** The adapter that declares it. */
  public FrontendAdapter adapter() {
    return adapter;
  }

  /** The name that it was asked for by. */
  public String name() {
    return name;
  }

  /** The URL of the app's pages, with no trailing slash. */
  public String app() {
    return app;
  }

  /** The URL of the API, with no trailing slash. */
  public String api() {
    return api;
  }

  /** The realm that it names, or else its own name. Envs of one realm share logins. */
  public String realm() {
    return spec.realm == null ? name : spec.realm;
  }

  /** The adapter's own values for this env. */
  public Map<String, String> variables() {
    Map<String, String> values = new TreeMap<>();
    spec.variables.forEach((key, value) -> values.put(key, named(value)));
    return Collections.unmodifiableMap(values);
  }

  /** The origins of the app, the API and the login, in that order. Credentials go to no other. */
  public Set<Origin> origins() {
    return Collections.unmodifiableSet(origins);
  }

  /** Every user's account, the default first. */
  public List<Account> users() {
    return spec.users.stream().map(user -> new Account(this, user)).toList();
  }

  /**
   * The account of a declared user.
   *
   * @throws UsherException {@code invalid_config} if there is no such user
   */
  public Account user(String user) {
    if (spec.users.isEmpty() && user.equals("default")) {
      return defaultUser();
    }
    return spec.users.stream()
        .filter(declared -> declared.name.equals(user))
        .findFirst()
        .map(this::user)
        .orElseThrow(
            () ->
                invalid(
                    "%s has no user named \"%s\". Use one of %s, or add the user to the adapter."
                        .formatted(this, user, spec.users)));
  }

  /** The account of a user that the adapter does not list, such as one that a test has made. */
  public Account user(UserSpec user) {
    return new Account(this, user);
  }

  /** The first user's account. If none is listed, one named {@code default} with no credential. */
  public Account defaultUser() {
    return user(spec.users.isEmpty() ? UserSpec.named("default") : spec.users.get(0));
  }

  String realmDigest() {
    return realmDigest;
  }

  Network network() {
    return spec.network;
  }

  boolean allowsPlainHttp() {
    return spec.allowsPlainHttp;
  }

  @Override
  public String toString() {
    return adapter.name() + "/" + name;
  }
}
