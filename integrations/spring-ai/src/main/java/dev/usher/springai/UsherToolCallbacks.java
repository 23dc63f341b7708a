package dev.usher.springai;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.usher.secret.internal.JsonStrings;
import dev.usher.tools.Tool;
import dev.usher.tools.ToolResult;
import dev.usher.tools.UsherTools;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.ai.tool.definition.ToolDefinition;

/**
 * Gives a chat client one caller's tools. It is cheap: make one for each prompt. Tools that return
 * an image are left out, because a Spring AI tool result is text. Each result is a JSON object: one
 * that is plain text comes as {@code text}, and a failure as {@code error}.
 *
 * <pre>{@code
 * chat.prompt(task).tools(UsherToolCallbacks.of(tools, conversationId)).call()
 * }</pre>
 */
public final class UsherToolCallbacks implements ToolCallbackProvider {
  private final UsherTools tools;
  private final String caller;

  private UsherToolCallbacks(UsherTools tools, String caller) {
    this.tools = tools;
    this.caller = caller;
  }

  /**
   * The tools of one caller.
   *
   * @param caller a conversation's or user's id. Prompts with the same id share their sessions,
   *     until {@link UsherTools#release} closes them.
   */
  public static UsherToolCallbacks of(UsherTools tools, String caller) {
    return new UsherToolCallbacks(tools, caller);
  }

  @Override
  public ToolCallback[] getToolCallbacks() {
    return tools.list().stream()
        .filter(tool -> !tool.returnsImage())
        .map(Callback::new)
        .toArray(ToolCallback[]::new);
  }

  private final class Callback implements ToolCallback {
    private final ToolDefinition definition;

    Callback(Tool tool) {
      definition =
          ToolDefinition.builder()
              .name(tool.name())
              .description(tool.description())
              .inputSchema(tool.inputSchema())
              .build();
    }

    @Override
    public ToolDefinition getToolDefinition() {
      return definition;
    }

    /** An error is a result too: thrown, it could end the loop before the model had read it. */
    @Override
    public String call(@Nullable String arguments) {
      return asJsonObject(
          tools.call(caller, definition.name(), Objects.requireNonNullElse(arguments, "")));
    }
  }

  /** Spring AI's Gemini model parses every result, and throws if it is not JSON. */
  private static String asJsonObject(ToolResult result) {
    String text = result.text();
    return JsonStrings.parse(text).filter(JsonNode::isObject).isPresent()
        ? text
        : JsonNodeFactory.instance
            .objectNode()
            .put(result.isError() ? "error" : "text", text)
            .toString();
  }
}
