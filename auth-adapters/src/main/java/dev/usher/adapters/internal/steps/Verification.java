package dev.usher.adapters.internal.steps;

import dev.usher.adapters.internal.html.FetchedPage;
import dev.usher.adapters.internal.template.Scope;
import dev.usher.adapters.internal.template.Vocabulary;
import dev.usher.adapters.internal.yaml.Node;
import dev.usher.net.Origin;
import dev.usher.token.Login;
import dev.usher.token.Request;
import dev.usher.token.Response;
import dev.usher.token.Step;
import dev.usher.token.internal.network.BasicCredentials;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The {@code verify} request, and the answer that means a login is still good. */
public final class Verification {
  private static final List<String> KEYS =
      RequestSpec.keysAnd("status", "when").stream().filter(key -> !key.equals("submit")).toList();

  private final RequestSpec request;
  private final Optional<Save> identity;
  private final List<Condition> good = new ArrayList<>();

  public Verification(Node node, Optional<Node> who, Vocabulary vocabulary) {
    identity = who.map(place -> Save.unnamed(place, vocabulary));
    node.allowing(KEYS).oneOf(List.of("get", "post"));
    request = new RequestSpec(node, vocabulary);
    Optional<Node> when = node.find("when");
    node.find("status").map(Condition::status).ifPresent(good::add);
    if (good.isEmpty() && when.flatMap(all -> all.find("status")).isEmpty()) {
      good.add(Condition.status(List.of(200)));
    }
    when.ifPresent(all -> good.addAll(Condition.readAll(all, vocabulary)));
  }

  public Set<String> needs() {
    return request.variables();
  }

  public Optional<Step> begin(Scope scope, Login login) {
    return request
        .build(scope, null, null)
        .map(
            built -> good.stream().anyMatch(it -> it.kind().equals("css")) ? built.asPage() : built)
        .map(built -> withBasic(built, login))
        .map(built -> built.named("verify").then(response -> judge(response, scope)));
  }

  private static Request withBasic(Request built, Login login) {
    BasicCredentials user = BasicCredentials.of(login).get(Origin.of(built.url()));
    return user == null || built.headers().containsKey("Authorization")
        ? built
        : built.header("Authorization", user.header());
  }

  /** An answer that names nobody is not that of a user who is logged in. */
  private static Step named(Save who, FetchedPage page, Scope scope) {
    return who.find()
        .apply(page, scope)
        .map(String::strip)
        .filter(name -> !name.isEmpty())
        .<Step>map(Step.done()::identity)
        .orElseGet(
            () -> Step.unexpected().because("identity found nothing at " + who.source() + "."));
  }

  private Step judge(Response response, Scope scope) {
    FetchedPage page = new FetchedPage(response);
    Optional<Condition> unmet = Condition.firstUnmet(good, page, scope);
    if (unmet.isEmpty()) {
      return identity.map(who -> named(who, page, scope)).orElse(Step.done());
    }
    scope.attempt().note("not met: " + unmet.get().description());
    return Step.unexpected().because("verify expects " + unmet.get().description() + ".");
  }
}
