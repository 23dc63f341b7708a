package dev.usher.examples.agents;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Stands in for a model: makes fixed tool calls, with ids and refs read from earlier results. */
final class AgentScript {
  /** A tool's name, and its arguments as JSON. */
  record Call(String tool, String arguments) {}

  private final Deque<Supplier<Call>> steps = new ArrayDeque<>();
  private final List<String> results = new ArrayList<>();

  /** Adds a call, whose arguments are worked out when its turn comes. */
  AgentScript then(String tool, Supplier<Map<String, Object>> arguments) {
    steps.add(() -> new Call(tool, new ObjectMapper().valueToTree(arguments.get()).toString()));
    return this;
  }

  /** The next call, or nothing once it is time to answer. */
  Optional<Call> next() {
    return Optional.ofNullable(steps.poll()).map(Supplier::get);
  }

  void hear(String result) {
    results.add(result);
  }

  List<String> results() {
    return List.copyOf(results);
  }

  /** The newest value of a JSON field in any result. */
  String field(String name) {
    return newest("\"" + name + "\":\"([^\"]+)");
  }

  /** The ref of the element with this name in the newest snapshot that has it. */
  String ref(String name) {
    return newest(Pattern.quote('"' + name + '"') + ".*?\\[ref=(\\w+)");
  }

  /** The answer: what the last tool said. */
  String answer() {
    return results.get(results.size() - 1);
  }

  private String newest(String regex) {
    return Pattern.compile(regex)
        .matcher(String.join("\n", results))
        .results()
        .map(match -> match.group(1))
        .reduce((older, newer) -> newer)
        .orElseThrow(
            () -> new IllegalStateException("No result matches " + regex + ": " + results));
  }
}
