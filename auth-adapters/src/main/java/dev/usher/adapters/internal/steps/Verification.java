package dev.usher.adapters.internal.steps;

import dev.usher.adapters.internal.html.FetchedPage;
import dev.usher.adapters.internal.template.Scope;
import dev.usher.adapters.internal.template.Vocabulary;
import dev.usher.adapters.internal.yaml.Node;
import dev.usher.token.Response;
import dev.usher.token.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The {@code verify} request, and the answer that means a login is still good. */
public final class Verification {
  private static final List<String> KEYS =
      RequestSpec.keysAnd("status", "when").stream().filter(key -> !key.equals("submit")).toList();

  private final RequestSpec request;
  private final List<Condition> good = new ArrayList<>();

  public Verification(Node node, Vocabulary vocabulary) {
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

  public Optional<Step> begin(Scope scope) {
    return request
        .build(scope, null, null)
        .map(built -> built.named("verify").then(response -> judge(response, scope)));
  }

  private Step judge(Response response, Scope scope) {
    Optional<Condition> unmet = Condition.firstUnmet(good, new FetchedPage(response), scope);
    if (unmet.isEmpty()) {
      return Step.done();
    }
    scope.attempt().note("not met: " + unmet.get().description());
    return Step.unexpected().because("verify expects " + unmet.get().description() + ".");
  }
}
