package dev.usher.tools;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.Handoff;
import dev.usher.internal.JsonNodes;
import dev.usher.secret.internal.JsonStrings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Who called a tool, and their arguments, already checked against the tool's schema. */
public final class ToolCall {
  private static final int MAX_ARGUMENT_CHARACTERS = 1_000_000;

  private final String caller;
  private final Asks asks;
  private final JsonNode arguments;

  private ToolCall(String caller, Asks asks, JsonNode arguments) {
    this.caller = caller;
    this.asks = asks;
    this.arguments = arguments;
  }

  /** No message quotes a value, which may be text that was meant for a password field. */
  static ToolCall of(String caller, Asks asks, Tool tool, String json) {
    if (json.length() > MAX_ARGUMENT_CHARACTERS) {
      throw invalid("The arguments are longer than 1,000,000 characters. Send less at a time.");
    }
    JsonNode arguments =
        JsonStrings.parse(json.isBlank() || json.equals("null") ? "{}" : json)
            .filter(JsonNode::isObject)
            .orElseThrow(() -> invalid("The arguments must be one JSON object."));
    return new ToolCall(caller, asks, checked(tool.name(), tool.parameters(), arguments));
  }

  /** The same caller's call of something else: a step of a batch, or a field of a form. */
  ToolCall another(String what, List<Parameter> parameters, JsonNode given) {
    return new ToolCall(caller, asks, checked(what, parameters, given));
  }

  private static JsonNode checked(String what, List<Parameter> parameters, JsonNode arguments) {
    List<String> names = parameters.stream().map(Parameter::name).toList();
    for (Map.Entry<String, JsonNode> argument : arguments.properties()) {
      if (!names.contains(argument.getKey())) {
        throw invalid(
            "%s has no argument \"%.40s\". It takes %s.".formatted(what, argument.getKey(), names));
      }
    }
    for (Parameter parameter : parameters) {
      String name = parameter.name();
      if (arguments.hasNonNull(name)
          ? !parameter.check().test(arguments.get(name))
          : parameter.required()) {
        throw invalid("%s needs \"%s\" to be %s.".formatted(what, name, parameter.expectation()));
      }
    }
    return arguments;
  }

  static UsherException invalid(String message) {
    return new UsherException(ErrorCode.INVALID_ARGUMENT, message);
  }

  /** The name that the host gave the caller. The model cannot choose it. */
  public String caller() {
    return caller;
  }

  /**
   * A text argument, which may be empty.
   *
   * @throws UsherException {@code invalid_argument} if the call left it out
   */
  public String text(String name) {
    if (!arguments.hasNonNull(name)) {
      throw invalid("This call needs \"" + name + "\".");
    }
    return arguments.get(name).asText();
  }

  /** A text argument, unless it is absent or empty: some models fill in every argument. */
  public Optional<String> optionalText(String name) {
    return Optional.of(arguments.path(name).asText("")).filter(text -> !text.isEmpty());
  }

  /** A whole number, or the fallback if the call left it out. */
  public int integer(String name, int fallback) {
    return arguments.hasNonNull(name) ? arguments.get(name).asInt() : fallback;
  }

  /** A flag, which is false if the call left it out. */
  public boolean flag(String name) {
    return arguments.path(name).asBoolean();
  }

  /** A list of strings, which is empty if the call left it out. */
  public List<String> texts(String name) {
    return objects(name).stream().map(JsonNode::asText).toList();
  }

  /**
   * For a tool that starts a handoff of its own: lets this caller follow it with {@code
   * handoff_status}, and gives the result that {@code handoff_request} would.
   */
  public ToolResult handedOff(Handoff handoff) {
    return asks.announce(caller, handoff);
  }

  List<JsonNode> objects(String name) {
    return JsonNodes.values(arguments.path(name)).toList();
  }

  /** The objects of a list, each checked against these members. */
  List<ToolCall> items(String name, List<Parameter> members) {
    return objects(name).stream()
        .map(item -> another("An item of " + name, members, item))
        .toList();
  }

  boolean has(String name) {
    return arguments.hasNonNull(name);
  }

  /** Whether the call, or a step or field of it, names a ref or a point. */
  boolean aimsAtWhatWasSeen() {
    return Stream.of("ref", "toRef", "x", "toX")
        .flatMap(name -> arguments.findValues(name).stream())
        .anyMatch(value -> !value.asText("").isEmpty());
  }

  boolean wantsChanges() {
    return arguments.path("changes").asBoolean(true);
  }

  void atMostOneOf(String one, String other) {
    if (optionalText(one).isPresent() && optionalText(other).isPresent()) {
      throw invalid("Give \"%s\" or \"%s\", not both.".formatted(one, other));
    }
  }

  /** A count or a number of seconds: refused below zero, and cut to the most that is served. */
  int amount(String name, int fallback, int most) {
    int amount = integer(name, fallback);
    if (amount < 0) {
      throw invalid("\"" + name + "\" must not be negative.");
    }
    return Math.min(amount, most);
  }
}
