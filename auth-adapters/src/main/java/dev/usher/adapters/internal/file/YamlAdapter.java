package dev.usher.adapters.internal.file;

import dev.usher.adapters.internal.result.Injection;
import dev.usher.adapters.internal.result.ResultSpec;
import dev.usher.adapters.internal.source.SourceSyntax;
import dev.usher.adapters.internal.steps.BasicLogin;
import dev.usher.adapters.internal.steps.StepGraph;
import dev.usher.adapters.internal.steps.Verification;
import dev.usher.adapters.internal.template.OsVariables;
import dev.usher.adapters.internal.template.Scope;
import dev.usher.adapters.internal.template.Template;
import dev.usher.adapters.internal.template.TemplateParser;
import dev.usher.adapters.internal.template.Vocabulary;
import dev.usher.adapters.internal.yaml.Node;
import dev.usher.adapters.internal.yaml.Position;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.token.Account;
import dev.usher.token.Attempt;
import dev.usher.token.EnvSpec;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.Login;
import dev.usher.token.LoginForm;
import dev.usher.token.Step;
import dev.usher.token.UserSpec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The adapter that a file describes. Its constructor checks the whole file. */
public final class YamlAdapter implements FrontendAdapter {
  private static final List<String> KEYS =
      List.of(
          "version",
          "name",
          "envs",
          "users",
          "login",
          "form",
          "oauth",
          "refresh",
          "bearer",
          "expires",
          "inject",
          "verify",
          "identity",
          "landing",
          "loggedIn",
          "loggedOut",
          "sharing");

  private final String name;
  private final OsVariables os;
  private final Position usersPosition;
  private final Procedure login;
  private final Optional<FormSpec> form;
  private final Procedure refresh;
  private final Injection injection;
  private final ResultSpec outcome;
  private final Optional<Verification> verification;
  private final Set<String> verifyNeeds;
  private final List<EnvSpec> envs;
  private final Optional<String> loggedIn;
  private final Optional<String> loggedOut;
  private final Sharing sharing;
  private final boolean isBasic;
  private final Optional<Template> landing;
  private final Set<String> landingNeeds;

  public YamlAdapter(Node root, SourceSyntax sources) {
    root.find("version").ifPresent(YamlAdapter::checkVersion);
    root.allowing(KEYS).require("version");
    name = root.require("name").text();
    os = sources.os();
    usersPosition = root.find("users").orElse(root).position();

    Vocabulary vocabulary = new Vocabulary();
    UserReader users = new UserReader(sources, vocabulary);
    root.oneOf(List.of("login", "oauth"));
    Optional<OAuthSpec> oauth = root.find("oauth").map(n -> new OAuthSpec(n, vocabulary, users));
    login = oauth.map(OAuthSpec::login).orElseGet(() -> readLogin(root, vocabulary));
    form = FormSpec.read(root, vocabulary);
    refresh =
        root.find("refresh")
            .map(steps -> readRefresh(steps, vocabulary))
            .or(() -> oauth.map(OAuthSpec::refresh))
            .orElse(Procedure.NONE);
    injection = readInjection(root, vocabulary);
    outcome = new ResultSpec(root, vocabulary);
    verification =
        root.find("verify").map(node -> new Verification(node, root.find("identity"), vocabulary));
    if (verification.isEmpty() && root.find("identity").isPresent()) {
      throw root.require("identity").error("is read from the answer to verify. Add a verify.");
    }
    isBasic = root.find("login").filter(node -> node.is("basic")).isPresent();
    TemplateParser ofLanding = vocabulary.templates(Vocabulary.Place.RESULT);
    landing = root.find("landing").map(ofLanding::parse);
    landingNeeds = vocabulary.savedAmong(ofLanding.names());
    verifyNeeds = vocabulary.savedAmong(verification.map(Verification::needs).orElse(Set.of()));
    envs = readEnvs(root, users, new NetworkReader(sources), vocabulary);
    vocabulary.check(DeclaredEnv.KEYS);

    loggedIn = root.find("loggedIn").map(YamlAdapter::selector);
    loggedOut = root.find("loggedOut").map(YamlAdapter::selector);
    String shares =
        root.find("sharing").map(n -> n.choice(List.of("shared", "per-session"))).orElse("shared");
    sharing = shares.equals("shared") ? Sharing.SHARED : Sharing.PER_SESSION;
  }

  /** Checked before the keys, which a later version may add to. */
  private static void checkVersion(Node version) {
    if (version.integer(1, Integer.MAX_VALUE) > 1) {
      throw version.error("is newer than this release, which reads version 1. Upgrade Usher.");
    }
  }

  private static Procedure readLogin(Node root, Vocabulary vocabulary) {
    Node node = root.require("login");
    if (!node.isMap() && !node.isList()) {
      return node.choice(List.of("form", "basic", "human")).equals("basic")
          ? Procedure.BASIC
          : Procedure.NONE;
    }
    StepGraph script = new StepGraph(node, vocabulary);
    return (scope, finish) -> Optional.of(script.begin(scope, finish));
  }

  private static Procedure readRefresh(Node node, Vocabulary vocabulary) {
    StepGraph script = new StepGraph(node, vocabulary);
    Set<String> needs = vocabulary.savedAmong(script.needs());
    return (scope, finish) ->
        scope.saved().keySet().containsAll(needs)
            ? Optional.of(script.begin(scope, finish))
            : Optional.empty();
  }

  /** Where only a browser logs in, nothing is saved, so storage items name the values instead. */
  private static Injection readInjection(Node root, Vocabulary vocabulary) {
    List<Node> entries = root.find("inject").map(Node::items).orElse(List.of());
    Injection injection = new Injection(entries, vocabulary);
    if (root.find("login").filter(node -> node.is("human") || node.is("form")).isPresent()) {
      Set<String> envKeys = new HashSet<>();
      root.require("envs").entries().values().forEach(e -> envKeys.addAll(e.entries().keySet()));
      injection.mirrored().stream()
          .filter(variable -> !vocabulary.isDefined(variable) && !envKeys.contains(variable))
          .forEach(variable -> vocabulary.defineSaved(variable, root.require("inject")));
    }
    return injection;
  }

  private List<EnvSpec> readEnvs(
      Node root, UserReader users, NetworkReader networks, Vocabulary vocabulary) {
    List<UserSpec> common = users.read(root.find("users").map(Node::entries).orElse(Map.of()));
    List<EnvSpec> all = new ArrayList<>();
    for (Map.Entry<String, Node> env : root.require("envs").entries().entrySet()) {
      DeclaredEnv declared = new DeclaredEnv(env.getKey(), env.getValue(), os, vocabulary);
      Optional<Node> own = env.getValue().find("users");
      all.add(declared.toSpec(own.map(Node::entries).map(users::read).orElse(common), networks));
    }
    if (all.isEmpty()) {
      throw root.require("envs").error("needs an env, such as \"local: { app: URL }\".");
    }
    return List.copyOf(all);
  }

  private static String selector(Node node) {
    if (node.text().isBlank() || node.text().contains("${")) {
      throw node.error("must be a Playwright selector, with no variable in it.");
    }
    return node.text().strip();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<EnvSpec> envs() {
    return envs;
  }

  @Override
  public Step login(Attempt attempt) {
    OsVariables.requireSet(attempt.username(), usersPosition);
    return begin(login, Scope.of(attempt, os, Map.of())).orElseGet(Step::humanRequired);
  }

  @Override
  public Optional<LoginForm> form(Account account) {
    return form.map(spec -> spec.form(Scope.of(account, os, Map.of())));
  }

  @Override
  public Optional<Step> refresh(Attempt attempt, Login current) {
    return begin(refresh, Scope.of(attempt, os, current.saved()));
  }

  private Optional<Step> begin(Procedure procedure, Scope scope) {
    return procedure.begin(
        scope,
        done -> {
          // A login that cannot be injected must fail now, before it is cached.
          injection.state(scope, scope.attempt().cookies());
          return outcome.ofFlow(done, scope);
        });
  }

  @Override
  public Optional<Step> verify(Attempt attempt, Login current) {
    return verification
        .filter(unused -> current.saved().keySet().containsAll(verifyNeeds))
        .flatMap(request -> request.begin(Scope.of(attempt, os, current.saved()), current));
  }

  @Override
  public BrowserState inject(Login current) {
    BrowserState listed =
        injection.state(Scope.of(current.account(), os, current.saved()), current.cookies());
    return isBasic
        ? BrowserState.builder().add(BasicLogin.inject(current)).add(listed).build()
        : listed;
  }

  /** A person's login may lack a saved value, and then opens at the app's URL. */
  @Override
  public Optional<String> landing(Login current) {
    return landing
        .filter(unused -> current.saved().keySet().containsAll(landingNeeds))
        .map(url -> url.url(Scope.of(current.account(), os, current.saved())));
  }

  /** Reads back no more than it needs: a refresh token stays the page's own to use. */
  @Override
  public Step.Done adopt(Account account, BrowserState state) {
    Set<String> wanted = new HashSet<>(outcome.needs());
    wanted.addAll(verifyNeeds);
    Map<String, Secret> found = injection.readBack(wanted, state, Scope.of(account, os, Map.of()));
    return outcome.ofPerson(state, Scope.of(account, os, found));
  }

  @Override
  public Optional<String> loggedIn() {
    return loggedIn;
  }

  @Override
  public Optional<String> loggedOut() {
    return loggedOut;
  }

  @Override
  public Sharing sharing() {
    return sharing;
  }

  @Override
  public String toString() {
    return name;
  }
}
