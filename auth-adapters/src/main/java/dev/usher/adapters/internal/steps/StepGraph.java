package dev.usher.adapters.internal.steps;

import dev.usher.adapters.internal.html.FetchedPage;
import dev.usher.adapters.internal.html.OnwardMove;
import dev.usher.adapters.internal.template.Scope;
import dev.usher.adapters.internal.template.Vocabulary;
import dev.usher.adapters.internal.yaml.Node;
import dev.usher.adapters.internal.yaml.Position;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.token.Request;
import dev.usher.token.Response;
import dev.usher.token.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The named steps of {@code login} or {@code refresh}. */
public final class StepGraph {
  private static final List<String> STEP_KEYS = RequestSpec.keysAnd("then");

  private record StepSpec(String name, Position position, RequestSpec request, List<Rule> rules) {}

  private final Map<String, StepSpec> steps = new LinkedHashMap<>();
  private final StepSpec first;

  public StepGraph(Node node, Vocabulary vocabulary) {
    if (!node.isMap() || node.entries().isEmpty()) {
      throw node.error("must be a map of named steps, such as \"password: { post: ... }\".");
    }
    Set<String> names = node.entries().keySet();
    node.entries().forEach((name, step) -> steps.put(name, read(name, step, names, vocabulary)));
    first = steps.values().iterator().next();
    if (first.request().submits()) {
      throw first.position().error("has no page to submit. Add a step before it that gets one.");
    }
  }

  private static StepSpec read(String name, Node step, Set<String> names, Vocabulary vocabulary) {
    if (!step.isMap() && STEP_KEYS.contains(name)) {
      throw step.error("is part of a step. Put it under the step's name, such as \"password:\".");
    }
    RequestSpec request = new RequestSpec(step.allowing(STEP_KEYS), vocabulary);
    List<Rule> rules =
        step.require("then").items().stream().map(r -> Rule.read(r, names, vocabulary)).toList();
    if (rules.isEmpty()) {
      throw step.require("then").error("needs at least one rule.");
    }
    return new StepSpec(name, step.position(), request, rules);
  }

  /** The variables of the first request. */
  public Set<String> needs() {
    return first.request().variables();
  }

  public Step begin(Scope scope, UnaryOperator<Step.Done> finish) {
    return new Run(scope, finish).send(first);
  }

  /** One attempt's way through the steps. */
  private final class Run {
    private final Scope scope;
    private final UnaryOperator<Step.Done> finish;
    private final Set<String> sentCredentials = new HashSet<>();
    private @Nullable FetchedPage last;
    private @Nullable FetchedPage lastHtml;

    Run(Scope scope, UnaryOperator<Step.Done> finish) {
      this.scope = scope;
      this.finish = finish;
    }

    Step send(StepSpec step) {
      boolean hasCredential =
          step.request().variables().stream().anyMatch(Vocabulary::isCredential);
      if (hasCredential && !sentCredentials.add(step.name())) {
        return Step.badCredentials()
            .because("The rules lead back to step " + step.name() + ", which is never sent twice.");
      }
      Optional<Request> request = step.request().build(scope, last, lastHtml);
      if (request.isEmpty()) {
        return Step.unexpected()
            .because(step.position() + ": the last page has no such form to submit.");
      }
      Set<String> reads = new HashSet<>();
      step.rules().forEach(rule -> reads.addAll(rule.reads()));
      return send(step, step.request().loadsPage(reads) ? request.get().asPage() : request.get());
    }

    private Step send(StepSpec step, Request request) {
      return request.named(step.name()).then(response -> answer(step, response));
    }

    private Step answer(StepSpec step, Response response) {
      FetchedPage page = new FetchedPage(response);
      last = page;
      lastHtml = page.isHtml() ? page : lastHtml;
      List<String> misses = new ArrayList<>();
      Optional<Rule> matched = firstMatch(step, page, misses);
      Optional<OnwardMove> move =
          step.request().follows() && matched.filter(rule -> isMeantFor(rule, page)).isEmpty()
              ? OnwardMove.of(page).filter(it -> Origin.parse(it.target()).isPresent())
              : Optional.empty();
      if (move.isPresent()) {
        scope.attempt().note("the page moves on by itself");
        return send(step, move.get().request(scope.attempt().account()).followRedirects());
      }
      if (matched.isPresent()) {
        scope.attempt().note("matched " + matched.get().summary());
        return apply(matched.get(), page);
      }
      misses.forEach(scope.attempt()::note);
      return Step.unexpected().because(step.position() + ": no rule matches.");
    }

    private Optional<Rule> firstMatch(StepSpec step, FetchedPage page, List<String> misses) {
      for (Rule rule : step.rules()) {
        Optional<Condition> unmet = Condition.firstUnmet(rule.when(), page, scope);
        if (unmet.isEmpty()) {
          return Optional.of(rule);
        }
        misses.add("tried " + rule.summary() + "; not met: " + unmet.get().description());
      }
      return Optional.empty();
    }

    /** Whether a rule that matches speaks of this very page, and not of any with its status. */
    private boolean isMeantFor(Rule rule, FetchedPage page) {
      StepSpec next = rule.action() == Rule.Action.GOTO ? steps.get(rule.argument()) : null;
      return rule.when().stream().anyMatch(it -> !it.kind().equals("status"))
          || (!rule.saves().isEmpty()
              && rule.saves().stream().allMatch(it -> it.find().apply(page, scope).isPresent()))
          || (next != null && next.request().formOn(page, scope).isPresent());
    }

    private Step apply(Rule rule, FetchedPage page) {
      for (Save save : rule.saves()) {
        Optional<String> value = save.find().apply(page, scope);
        if (value.isEmpty() && !save.optional() && rule.action() != Rule.Action.FAIL) {
          return Step.unexpected()
              .because(
                  "%s: the response has no %s to save as %s."
                      .formatted(rule.position(), save.source(), save.name()));
        }
        value.ifPresent(found -> scope.save(save.name(), Secret.of(found)));
      }
      return switch (rule.action()) {
        case GOTO -> send(Objects.requireNonNull(steps.get(rule.argument())));
        case DONE -> finish.apply(Step.done());
        case FAIL -> rule.failure();
      };
    }
  }
}
