package dev.usher.adapters.internal.result;

import dev.usher.adapters.internal.template.Scope;
import dev.usher.adapters.internal.template.Template;
import dev.usher.adapters.internal.template.TemplateParser;
import dev.usher.adapters.internal.template.Vocabulary;
import dev.usher.adapters.internal.yaml.Node;
import dev.usher.secret.Secret;
import dev.usher.state.BrowserState;
import dev.usher.token.Step;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The {@code bearer} and {@code expires} keys: what saved values make of a success. */
public final class ResultSpec {
  private final Optional<Template> bearer;
  private final ExpiryRule expiry;
  private final Optional<Template> expiryCookie;
  private final Set<String> bearerNeeds;
  private final Set<String> expiryNeeds;

  public ResultSpec(Node root, Vocabulary vocabulary) {
    TemplateParser ofBearer = vocabulary.templates(Vocabulary.Place.RESULT);
    TemplateParser ofExpiry = vocabulary.templates(Vocabulary.Place.RESULT);
    Optional<Node> expires = root.find("expires");
    bearer = root.find("bearer").map(ofBearer::parse);
    expiry = expires.map(node -> ExpiryRule.read(node, ofExpiry)).orElse(ExpiryRule.DEFAULT);
    expiryCookie = expires.flatMap(node -> node.find("cookie")).map(ofExpiry::parse);
    bearerNeeds = vocabulary.savedAmong(ofBearer.names());
    expiryNeeds = vocabulary.savedAmong(ofExpiry.names());
  }

  /** The saved values that it uses. */
  public Set<String> needs() {
    Set<String> all = new HashSet<>(bearerNeeds);
    all.addAll(expiryNeeds);
    return all;
  }

  public Step.Done ofFlow(Step.Done done, Scope scope) {
    return expiry.apply(withBearer(withSaved(done, scope.saved()), scope), scope);
  }

  /** A person's login is not refused for lacking a value: the defaults apply instead. */
  public Step.Done ofPerson(BrowserState state, Scope scope) {
    Set<String> found = scope.saved().keySet();
    Step.Done done = withSaved(Step.done(), scope.saved());
    if (found.containsAll(bearerNeeds)) {
      done = withBearer(done, scope);
    }
    boolean canExpire =
        found.containsAll(expiryNeeds)
            && expiryCookie.map(name -> hasCookie(state, name.text(scope))).orElse(true);
    return canExpire ? expiry.apply(done, scope) : done;
  }

  private static boolean hasCookie(BrowserState state, String name) {
    return state.cookies().stream().anyMatch(cookie -> cookie.name().equals(name));
  }

  private Step.Done withBearer(Step.Done done, Scope scope) {
    return bearer.map(token -> done.bearer(Secret.of(token.text(scope).strip()))).orElse(done);
  }

  public static Step.Done withSaved(Step.Done done, Map<String, Secret> values) {
    Step.Done result = done;
    for (Map.Entry<String, Secret> value : values.entrySet()) {
      result = result.save(value.getKey(), value.getValue());
    }
    return result;
  }
}
