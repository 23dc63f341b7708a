package dev.usher.langchain4j;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.usher.tools.Tool;
import dev.usher.tools.ToolResult;
import dev.usher.tools.UsherTools;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/**
 * Gives an AI service a tool set. Each {@code @MemoryId} is a caller of its own, and so sees only
 * its own sessions; so is each provider. Thread-safe.
 *
 * <pre>{@code
 * AiServices.builder(Assistant.class).chatModel(model).toolProvider(UsherToolProvider.of(tools))
 * }</pre>
 */
public final class UsherToolProvider implements ToolProvider {
  private final UsherTools tools;
  private final List<ToolSpecification> specifications;
  private final boolean images;
  private final String prefix;

  private UsherToolProvider(UsherTools tools, boolean images, String name) {
    this.tools = tools;
    this.images = images;
    prefix = "langchain4j-" + URLEncoder.encode(name, UTF_8) + "/";
    specifications =
        tools.list().stream()
            .filter(tool -> images || !tool.returnsImage())
            .map(UsherToolProvider::specification)
            .toList();
  }

  /** Offers the tools whose results are text, which suits every model. */
  public static UsherToolProvider of(UsherTools tools) {
    return new UsherToolProvider(tools, false, UUID.randomUUID().toString());
  }

  /** Offers screenshots too, for a model whose integration takes an image in a tool result. */
  public static UsherToolProvider withImages(UsherTools tools) {
    return new UsherToolProvider(tools, true, UUID.randomUUID().toString());
  }

  /**
   * The same provider under a lasting name. Providers of one name share their callers, so that a
   * conversation finds its remembered logins and parked sessions after a restart.
   */
  public UsherToolProvider named(String name) {
    return new UsherToolProvider(tools, images, name);
  }

  @Override
  public ToolProviderResult provideTools(ToolProviderRequest request) {
    ToolExecutor executor = new Executor(prefix + request.chatMemoryId());
    ToolProviderResult.Builder result = ToolProviderResult.builder();
    specifications.forEach(specification -> result.add(specification, executor));
    return result.build();
  }

  /** Closes a conversation's sessions. A service with no memory id uses {@code "default"}. */
  public void release(Object memoryId) {
    tools.release(prefix + memoryId);
  }

  private static ToolSpecification specification(Tool tool) {
    return ToolSpecification.fromJson(
        JsonNodeFactory.instance
            .objectNode()
            .put("name", tool.name())
            .put("description", tool.description())
            .putRawValue("parameters", new RawValue(tool.inputSchema()))
            .toString());
  }

  private final class Executor implements ToolExecutor {
    private final String caller;

    Executor(String caller) {
      this.caller = caller;
    }

    @Override
    public String execute(ToolExecutionRequest request, Object memoryId) {
      return call(request).text();
    }

    @Override
    public ToolExecutionResult executeWithContext(
        ToolExecutionRequest request, InvocationContext context) {
      ToolResult result = call(request);
      List<Content> contents = new ArrayList<>(List.of(TextContent.from(result.text())));
      result
          .png()
          .map(Base64.getEncoder()::encodeToString)
          .ifPresent(png -> contents.add(ImageContent.from(png, "image/png")));
      return ToolExecutionResult.builder()
          .isError(result.isError())
          .resultContents(contents)
          .build();
    }

    private ToolResult call(ToolExecutionRequest request) {
      return tools.call(
          caller, request.name(), Objects.requireNonNullElse(request.arguments(), ""));
    }
  }
}
