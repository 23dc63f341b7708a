package dev.usher.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.json.JsonEnumSchema;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.usher.session.SessionManager;
import dev.usher.tools.Tool;
import dev.usher.tools.ToolCall;
import dev.usher.tools.ToolResult;
import dev.usher.tools.UsherTools;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class UsherToolProviderTest {
  @AutoClose private final SessionManager sessions = SessionManager.builder().warmPool(0).build();
  private final UsherTools tools =
      UsherTools.builder(sessions)
          .tool(Tool.builder("who", "Names the caller.").build(UsherToolProviderTest::who))
          .tool(
              Tool.builder("draw", "Draws.")
                  .returnsImage()
                  .build(call -> ToolResult.image("A dot", new byte[] {1})))
          .build();

  @Test
  void eachMemoryIdOfEachProviderIsItsOwnCaller() {
    UsherToolProvider provider = UsherToolProvider.of(tools);

    assertThat(call(provider, "a", "who").resultText())
        .isEqualTo(call(provider, "a", "who").resultText())
        .isNotEqualTo(call(provider, "b", "who").resultText())
        .isNotEqualTo(call(UsherToolProvider.of(tools), "a", "who").resultText());
  }

  @Test
  void providersOfOneNameShareTheirCallers() {
    assertThat(call(UsherToolProvider.of(tools).named("desk"), "a/b", "who").resultText())
        .isEqualTo(call(UsherToolProvider.of(tools).named("desk"), "a/b", "who").resultText())
        .isNotEqualTo(call(UsherToolProvider.of(tools).named("desk/a"), "b", "who").resultText());
  }

  @Test
  void schemasAndErrorsCarryOver() {
    UsherToolProvider provider = UsherToolProvider.of(tools);
    ToolSpecification tabs = provided(provider, "a").toolSpecificationByName("browser_tabs");

    assertThat(tabs.parameters().required()).containsExactly("session");
    assertThat(tabs.parameters().properties().get("action")).isInstanceOf(JsonEnumSchema.class);
    assertThat(call(provider, "a", "browser_tabs").isError()).isTrue();
  }

  @Test
  void imagesAreOfferedOnlyOnRequest() {
    assertThat(provided(UsherToolProvider.of(tools), "a").toolSpecificationByName("draw")).isNull();
    assertThat(call(UsherToolProvider.withImages(tools), "a", "draw").resultContents())
        .contains(ImageContent.from("AQ==", "image/png"));
  }

  private static ToolResult who(ToolCall call) {
    return ToolResult.text(call.caller());
  }

  private static ToolProviderResult provided(UsherToolProvider provider, String memoryId) {
    return provider.provideTools(new ToolProviderRequest(memoryId, UserMessage.from("Go")));
  }

  private static ToolExecutionResult call(
      UsherToolProvider provider, String memoryId, String tool) {
    return provided(provider, memoryId)
        .toolExecutorByName(tool)
        .executeWithContext(ToolExecutionRequest.builder().name(tool).build(), null);
  }
}
