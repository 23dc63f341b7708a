package dev.usher.adapters.internal.steps;

import dev.usher.adapters.internal.template.Vocabulary;
import dev.usher.adapters.internal.yaml.Node;
import dev.usher.adapters.internal.yaml.Position;
import dev.usher.token.Step;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One of the rules that decide what follows a step.
 *
 * @param argument the step to go to, or the code to fail with
 */
record Rule(
    Position position, List<Condition> when, List<Save> saves, Action action, String argument) {
  private static final List<String> KEYS = List.of("when", "save", "goto", "done", "fail");
  private static final List<String> ACTIONS = List.of("goto", "done", "fail");
  private static final List<String> FAILURES =
      List.of("bad_credentials", "locked", "human_required", "unexpected_response");

  /** What follows a match. */
  enum Action {
    GOTO,
    DONE,
    FAIL
  }

  static Rule read(Node node, Collection<String> steps, Vocabulary vocabulary) {
    node.allowing(KEYS);
    List<Condition> when =
        node.find("when").map(all -> Condition.readAll(all, vocabulary)).orElse(List.of());
    List<Save> saves =
        node.find("save").stream()
            .flatMap(all -> all.entries().entrySet().stream())
            .map(entry -> Save.read(entry.getKey(), entry.getValue(), vocabulary))
            .toList();
    String key = node.oneOf(ACTIONS);
    Node value = node.require(key);
    return switch (key) {
      case "goto" -> new Rule(node.position(), when, saves, Action.GOTO, value.choice(steps));
      case "fail" -> new Rule(node.position(), when, saves, Action.FAIL, value.choice(FAILURES));
      default -> {
        if (!value.flag()) {
          throw value.error("must be true. To go on or to stop, use \"goto\" or \"fail\".");
        }
        yield new Rule(node.position(), when, saves, Action.DONE, "");
      }
    };
  }

  Step.Fail failure() {
    return switch (argument) {
      case "bad_credentials" -> Step.badCredentials();
      case "locked" -> Step.locked();
      case "human_required" -> Step.humanRequired();
      default -> Step.unexpected();
    };
  }

  /** The rule in a line, such as {@code line 14 (status: 401) -> fail bad_credentials}. */
  String summary() {
    String conditions = when.stream().map(Condition::description).collect(Collectors.joining(", "));
    String outcome =
        switch (action) {
          case GOTO -> "goto " + argument;
          case DONE -> "done";
          case FAIL -> "fail " + argument;
        };
    return "line %d (%s) -> %s"
        .formatted(position.line(), when.isEmpty() ? "always" : conditions, outcome);
  }

  /**
   * The parts of a response that it looks at, such as {@code status}, {@code css} or {@code json}.
   */
  Set<String> reads() {
    return Stream.concat(when.stream().map(Condition::kind), saves.stream().map(Save::kind))
        .collect(Collectors.toSet());
  }
}
