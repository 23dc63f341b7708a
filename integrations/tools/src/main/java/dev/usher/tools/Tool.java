package dev.usher.tools;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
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
  private final boolean destructive;
  private final boolean openWorld;
  private final boolean image;
  private final List<Parameter> parameters;
  private final BiFunction<ToolCall, Sessions, ToolResult> handler;

  private Tool(Builder from, BiFunction<ToolCall, Sessions, ToolResult> handler) {
    name = from.name;
    description = from.description;
    readOnly = from.readOnly;
    destructive = !from.readOnly && from.destructive;
    openWorld = from.openWorld;
    image = from.image;
    parameters = from.parameters();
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

  /** Whether it may remove or overwrite something, as a click on any site may. */
  public boolean isDestructive() {
    return destructive;
  }

  /** Whether it deals with the world outside the host, such as a site or a person. */
  public boolean isOpenWorld() {
    return openWorld;
  }

  /** Whether its result is an image. A binding that carries only text leaves such a tool out. */
  public boolean returnsImage() {
    return image;
  }

  /** The JSON Schema of its arguments. */
  public String inputSchema() {
    ObjectNode schema = Parameter.schemaOf(parameters);
    schema.withArray("required");
    return schema.put("additionalProperties", false).toString();
  }

  List<Parameter> parameters() {
    return parameters;
  }

  ToolResult run(ToolCall call, Sessions sessions) {
    return handler.apply(call, sessions);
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
    private boolean destructive = true;
    private boolean openWorld = true;
    private boolean image;

    private Builder(String name, String description) {
      this.name = name;
      this.description = description;
    }

    /** Adds an argument that every call must give. */
    public Builder required(String name, Type type, String description) {
      return add(Parameter.of(name, type, description, true, List.of()));
    }

    /** Adds an argument that a call may leave out. */
    public Builder optional(String name, Type type, String description) {
      return add(Parameter.of(name, type, description, false, List.of()));
    }

    /** Adds an optional text argument that must be one of these words. */
    public Builder choice(String name, List<String> words, String description) {
      return add(Parameter.of(name, Type.TEXT, description, false, List.copyOf(words)));
    }

    /** Adds {@code ref} and {@code selector}, which name the {@link ToolPage#element()}. */
    public Builder element() {
      return optional("ref", Type.TEXT, "Such as e7.")
          .optional("selector", Type.TEXT, "Instead of ref.");
    }

    /** Says that the tool changes nothing. */
    public Builder readOnly() {
      readOnly = true;
      return this;
    }

    /** Says that the tool may add or change things, but removes and overwrites nothing. */
    public Builder nonDestructive() {
      destructive = false;
      return this;
    }

    /** Says that the tool deals only with the host's own data. */
    public Builder closedWorld() {
      openWorld = false;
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
      return new Tool(this, (call, sessions) -> handler.apply(call));
    }

    /**
     * The tool, as one that works on a page under the same guards as the built-in ones. It gains
     * the argument {@code session}. The handler runs only on a session of the caller's own, in its
     * turn, while no person has it, and on allowed origins. Known secrets, and the values of the
     * page's secret fields, are removed from its text and its errors, and long text is cut.
     */
    public Tool onPage(BiFunction<ToolCall, ToolPage, ToolResult> handler) {
      return new Tool(
          session(),
          (call, sessions) ->
              sessions
                  .onPage((same, tab) -> tab.guard(() -> handler.apply(same, tab)))
                  .apply(call));
    }

    Builder session() {
      return required("session", Type.TEXT, "");
    }

    Builder reportsChanges() {
      return optional("changes", Type.FLAG, "false omits them.");
    }

    Builder requiredChoice(String name, List<String> words) {
      return add(Parameter.of(name, Type.TEXT, "", true, words));
    }

    Builder choices(String name, List<String> words) {
      return add(Parameter.of(name, Type.TEXT_LIST, "", false, words));
    }

    Builder objects(String name, List<Parameter> members) {
      return add(Parameter.objects(name, members));
    }

    List<Parameter> parameters() {
      return List.copyOf(parameters.values());
    }

    private Builder add(Parameter parameter) {
      parameters.put(parameter.name(), parameter);
      return this;
    }
  }
}
