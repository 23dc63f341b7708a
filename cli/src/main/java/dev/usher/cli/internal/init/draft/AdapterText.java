package dev.usher.cli.internal.init.draft;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.cli.internal.init.recording.JsonTrees;
import dev.usher.cli.internal.init.recording.Realm;
import dev.usher.cli.internal.init.recording.Recording;
import dev.usher.cli.internal.init.recording.Urls;
import dev.usher.net.Origin;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** The text of a drafted {@code usher.yaml}, for each way of logging in. */
public record AdapterText(String name, Map<String, Object> network, List<String> presses) {
  public static final String SCHEMA = "usher.schema.json";

  /** An adapter that repeats the login's requests. */
  public String scripted(List<Realm> realms, Draft draft, Map<String, ?> users) {
    YamlWriter yaml = start(envs(realms, true), users);
    yaml.comment("The first rule that matches wins. Those that go on are what the app did. Those")
        .comment("that fail are what apps commonly do, since no wrong password was tried.")
        .put("login", draft.steps())
        .gap();
    draft
        .bearer()
        .ifPresent(
            it -> yaml.comment("For API calls and `usher token --print`.").put("bearer", it));
    draft.lifetime().ifPresent(it -> yaml.put("expires", Map.of("seconds", it)));
    if (draft.bearer().isPresent()) {
      yaml.gap();
    }

    yaml.comment("Where the app keeps its login. Nothing else reaches the browser.");
    if (!draft.leftOut().isEmpty()) {
      yaml.comment(
          "Left out, as they hold nothing of the login: " + String.join(", ", draft.leftOut()));
    }
    yaml.put("inject", draft.inject()).gap();
    draft
        .verify()
        .ifPresentOrElse(
            it -> yaml.comment("This answers 200 only while the login is good.").put("verify", it),
            () ->
                yaml.comment("No `verify`: no request was seen that tells a user from a stranger.")
                    .comment("Add one, and Usher will notice a login that the server has ended."));
    return withSelectors(yaml, realms);
  }

  /** An adapter that logs in through the page. Usher tells by itself whether that is logged in. */
  public String form(List<Realm> realms, String reason, Map<String, ?> users) {
    ObjectNode envs = envs(realms, false);
    for (Realm realm : realms) {
      Origin app = Urls.origin(realm.login.app());
      List<String> others =
          realm.login.typed().trusted().stream()
              .filter(it -> !it.equals(app))
              .map(Origin::toString)
              .toList();
      for (Realm.Member member : realm.members) {
        ObjectNode env = envs.withObjectProperty(member.name());
        if (!others.isEmpty()) {
          env.set("loginOrigins", JsonTrees.JSON.valueToTree(others));
        }
        if (others.stream().anyMatch(it -> !Origin.of(it).isSecure())) {
          env.put("unsafeAllowPlainHttp", true);
        }
      }
    }
    YamlWriter yaml = start(envs, users);
    yaml.comment("Usher fills in the app's own form, in a browser. Plain requests would not do:")
        .comment(reason + ".")
        .put("login", "form");
    Recording login = realms.get(0).login;
    Map<String, Object> form = new LinkedHashMap<>();
    boolean needsSlash =
        !login.home().equals(login.app())
            && Urls.base(login.home()).equals(Urls.base(login.app()))
            && login.home().query() == null;
    if (needsSlash) {
      yaml.put("landing", "/");
    }
    if (needsSlash
        || !Urls.base(login.start()).equals(Urls.base(login.app()))
        || login.start().query() != null
        || login.start().fragment() != null) {
      form.put("start", underApp(login, login.start()));
    }
    if (!presses.isEmpty()) {
      form.put("press", presses.stream().map(ValueTracer::literal).toList());
    }
    return (form.isEmpty() ? yaml : yaml.put("form", form)).toString();
  }

  /** An adapter for apps that ask for HTTP Basic. */
  public String basic(Map<String, HttpUrl> apps, Map<String, ?> users) {
    ObjectNode envs = JsonTrees.object();
    apps.forEach((env, app) -> envs.set(env, env(app, Optional.empty())));
    return start(envs, users).put("login", "basic").toString();
  }

  /** An adapter that leaves the login to a person. */
  public String human(List<Realm> realms, String reason) {
    YamlWriter yaml = start(envs(realms, true), Map.of());
    yaml.comment("A person logs in, because " + reason + ".")
        .comment("What that leaves in the browser is cached, and injected whole.")
        .put("login", "human");
    return withSelectors(yaml, realms);
  }

  private YamlWriter start(ObjectNode envs, Map<String, ?> users) {
    YamlWriter yaml =
        new YamlWriter()
            .comment("yaml-language-server: $schema=" + SCHEMA)
            .comment(
                "Drafted by `usher init` from one login. After an edit, try it with `usher check`.")
            .put("version", 1)
            .put("name", name)
            .gap();
    if (envs.size() > 1) {
      yaml.comment(
          "Envs that name the same `realm` share a login. Init names one where it saw that work.");
    }
    yaml.put("envs", envs).gap();
    if (!users.isEmpty()) {
      yaml.comment("Sources: env:NAME, file:PATH, op://VAULT/ITEM/FIELD, cmd:COMMAND or prompt.")
          .put("users", users)
          .gap();
    }
    return yaml;
  }

  private static String withSelectors(YamlWriter yaml, List<Realm> realms) {
    Recording login = realms.get(0).login;
    if (!login.home().equals(login.app())) {
      yaml.gap()
          .comment("The app's own URL does not show the login.")
          .put("landing", underApp(login, login.home()));
    }
    yaml.gap().comment("`open` waits until one of these shows.");
    yaml.put(
        "loggedIn",
        realms.stream()
            .flatMap(realm -> realm.members.stream())
            .flatMap(member -> member.loggedIn().stream())
            .distinct()
            .collect(Collectors.joining(", ")));
    login.selectors().loggedOut().ifPresent(it -> yaml.put("loggedOut", it));
    return yaml.toString();
  }

  /** One of the app's URLs, as it holds for any env and any user. */
  private static String underApp(Recording login, HttpUrl url) {
    String whole = ValueTracer.literal(url.toString());
    String app = Urls.base(login.app());
    String origin = Urls.origin(login.app()).toString();
    String relative =
        whole.startsWith(app + "/")
            ? whole.substring(app.length())
            : whole.replace(origin, "${app.origin}");
    String user = URLEncoder.encode(login.typed().username(), UTF_8);
    return user.isEmpty()
        ? relative
        : relative.replaceAll("(?<==)" + Pattern.quote(user) + "(?=[&#]|$)", "\\${username}");
  }

  /**
   * @param shared whether the envs of a realm can share a login. A page's whole state is its
   *     origin's.
   */
  private ObjectNode envs(List<Realm> realms, boolean shared) {
    ObjectNode envs = JsonTrees.object();
    for (Realm realm : realms) {
      for (Realm.Member member : realm.members) {
        ObjectNode env = env(member.app(), member.api());
        if (shared && realm.members.size() > 1) {
          env.put("realm", realm.members.get(0).name());
        }
        envs.set(member.name(), env);
      }
    }
    return envs;
  }

  private ObjectNode env(HttpUrl app, Optional<HttpUrl> api) {
    ObjectNode env = JsonTrees.object().put("app", Urls.base(app));
    api.ifPresent(it -> env.put("api", Urls.base(it)));
    if (Stream.concat(Stream.of(app), api.stream()).anyMatch(url -> !Urls.origin(url).isSecure())) {
      env.put("unsafeAllowPlainHttp", true);
    }
    return network.isEmpty() ? env : env.set("network", JsonTrees.JSON.valueToTree(network));
  }
}
