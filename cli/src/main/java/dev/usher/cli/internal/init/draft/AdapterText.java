package dev.usher.cli.internal.init.draft;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.cli.internal.init.recording.JsonTrees;
import dev.usher.cli.internal.init.recording.Realm;
import dev.usher.cli.internal.init.recording.Recording;
import dev.usher.cli.internal.init.recording.Urls;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text of a drafted {@code usher.yaml}. */
public final class AdapterText {
  public static final String SCHEMA = "usher.schema.json";

  private final YamlWriter yaml = new YamlWriter();
  private final Recording login;
  private final String loggedIn;

  public AdapterText(String name, List<Realm> realms) {
    login = realms.get(0).login;
    loggedIn =
        realms.stream()
            .flatMap(realm -> realm.members.stream().map(Realm.Member::loggedIn))
            .distinct()
            .collect(Collectors.joining(", "));
    yaml.comment("yaml-language-server: $schema=" + SCHEMA)
        .comment(
            "Drafted by `usher init` from one login. After an edit, try it with `usher check`.")
        .put("version", 1)
        .put("name", name)
        .gap();
    if (realms.stream().anyMatch(realm -> realm.members.size() > 1)) {
      yaml.comment("Envs of one realm accepted the same login, so they share it.");
    }
    if (realms.size() > 1) {
      yaml.comment("Give envs the same `realm` if they share a login that init could not confirm.");
    }
    yaml.put("envs", envs(realms)).gap();
  }

  /** An adapter that repeats the login's requests. */
  public String scripted(Draft draft, Map<String, String> credentialSources) {
    yaml.comment("Sources: env:NAME, file:PATH, op://VAULT/ITEM/FIELD, cmd:COMMAND or prompt.")
        .put("users", Map.of(login.typed().username(), credentialSources))
        .gap()
        .comment("The first rule that matches wins. Those that go on are what the app did. Those")
        .comment("that fail are what apps commonly do, since no wrong password was tried.");
    draft
        .unexplained()
        .forEach(
            it -> yaml.comment("Set " + it + ": the page sent a secret that no response gave it."));
    yaml.put("login", draft.steps()).gap();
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
    return withSelectors();
  }

  /** An adapter that leaves the login to a person. */
  public String human(String reason) {
    yaml.comment("A person logs in, because " + reason + ".")
        .comment("What that leaves in the browser is cached, and injected whole.")
        .put("login", "human");
    return withSelectors();
  }

  private String withSelectors() {
    yaml.gap().comment("`open` waits until one of these shows.");
    yaml.put("loggedIn", loggedIn);
    login.selectors().loggedOut().ifPresent(it -> yaml.put("loggedOut", it));
    return yaml.toString();
  }

  private static ObjectNode envs(List<Realm> realms) {
    ObjectNode envs = JsonTrees.object();
    for (Realm realm : realms) {
      for (Realm.Member member : realm.members) {
        ObjectNode env = envs.putObject(member.name()).put("app", Urls.base(member.app()));
        member.api().ifPresent(api -> env.put("api", Urls.base(api)));
        if (realm.members.size() > 1) {
          env.put("realm", realm.members.get(0).name());
        }
        if (Stream.concat(Stream.of(member.app()), member.api().stream())
            .anyMatch(url -> !Urls.origin(url).isSecure())) {
          env.put("unsafeAllowPlainHttp", true);
        }
      }
    }
    return envs;
  }
}
