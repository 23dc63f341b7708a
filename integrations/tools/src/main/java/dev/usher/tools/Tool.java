package dev.usher.tools;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * One thing that a model can call. Immutable. Add your own with {@link UsherTools.Builder#tool},
 * and every binding offers it.
 */
public final class Tool {
  /** The JSON type of an argument. */
  public enum Type {
    /** A string. */
    TEXT,
    /** A whole number. */
    INTEGER,
    /** True or false. */
    FLAG,
    /** An array of strings. */
    TEXT_LIST
  }

  private final String name;
  private final String description;
  private final boolean readOnly;
  private final boolean image;
  private final List<Parameter> parameters;
  private final Function<ToolCall, ToolResult> handler;

  private Tool(Builder from, Function<ToolCall, ToolResult> handler) {
    name = from.name;
    description = from.description;
    readOnly = from.readOnly;
    image = from.image;
    parameters = List.copyOf(from.parameters.values());
    this.handler = handler;
  }

  /** Starts a tool. The description is what the model reads to decide when to call it. */
  public static Builder builder(String name, String description) {
    if (!name.matches("[A-Za-z0-9_-]{1,64}")) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG, "A tool's name is 1 to 64 letters, digits, _ and -.");
    }
    return new Builder(name, description);
  }

  /** The name. */
  public String name() {
    return name;
  }

  /** What it does, for the model. */
  public String description() {
    return description;
  }

  /** Whether it changes nothing, so that a client need not ask before it runs. */
  public boolean isReadOnly() {
    return readOnly;
  }

  /** Whether its result is an image. A binding that carries only text leaves such a tool out. */
  public boolean returnsImage() {
    return image;
  }

  /** The JSON Schema of its arguments. */
  public String inputSchema() {
    ObjectNode schema = ToolJson.object().put("type", "object");
    ObjectNode properties = schema.putObject("properties");
    ArrayNode required = schema.putArray("required");
    parameters.forEach(parameter -> properties.set(parameter.name(), parameter.schema()));
    parameters.stream().filter(Parameter::required).map(Parameter::name).forEach(required::add);
    return schema.put("additionalProperties", false).toString();
  }

  List<Parameter> parameters() {
    return parameters;
  }

  ToolResult run(ToolCall call) {
    return handler.apply(call);
  }

  @Override
  public String toString() {
    return name;
  }

  /** Collects a tool's arguments. Calls are checked against them before the handler runs. */
  public static final class Builder {
    private final String name;
    private final String description;
    private final Map<String, Parameter> parameters = new LinkedHashMap<>();
    private boolean readOnly;
    private boolean image;

    private Builder(String name, String description) {
      this.name = name;
      this.description = description;
    }

    /** Adds an argument that every call must give. */
    public Builder required(String name, Type type, String description) {
      return add(new Parameter(name, type, description, true, List.of()));
    }

    /** Adds an argument that a call may leave out. */
    public Builder optional(String name, Type type, String description) {
      return add(new Parameter(name, type, description, false, List.of()));
    }

    /** Adds an optional text argument that must be one of these words. */
    public Builder choice(String name, List<String> words, String description) {
      return add(new Parameter(name, Type.TEXT, description, false, List.copyOf(words)));
    }

    /** Says that the tool changes nothing. */
    public Builder readOnly() {
      readOnly = true;
      return this;
    }

    /** Says that the tool's result is an image. */
    public Builder returnsImage() {
      image = true;
      return this;
    }

    /**
     * The tool.
     *
     * @param handler runs on the calling thread, on several at once. A {@link UsherException} that
     *     it throws reaches the model as a tool error.
     */
    public Tool build(Function<ToolCall, ToolResult> handler) {
      return new Tool(this, handler);
    }

    private Builder add(Parameter parameter) {
      parameters.put(parameter.name(), parameter);
      return this;
    }
  }
}
