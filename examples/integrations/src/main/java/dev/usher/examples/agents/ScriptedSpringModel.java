package dev.usher.examples.agents;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;

/** A script, as a Spring AI model. */
record ScriptedSpringModel(AgentScript script) implements ChatModel {
  @Override
  public ChatOptions getOptions() {
    return ToolCallingChatOptions.builder().build();
  }

  @Override
  public ChatResponse call(Prompt prompt) {
    int count = prompt.getInstructions().size();
    if (prompt.getInstructions().get(count - 1) instanceof ToolResponseMessage results) {
      results.getResponses().forEach(result -> script.hear(read(result.responseData())));
    }
    AssistantMessage reply =
        script
            .next()
            .map(
                call ->
                    new AssistantMessage.ToolCall(
                        "call-" + count, "function", call.tool(), call.arguments()))
            .map(call -> AssistantMessage.builder().toolCalls(List.of(call)).build())
            .orElseGet(() -> new AssistantMessage(script.answer()));
    return new ChatResponse(List.of(new Generation(reply)));
  }

  /** Like Gemini, it takes only a JSON object. */
  private static String read(String result) {
    try {
      ObjectNode json = new ObjectMapper().readValue(result, ObjectNode.class);
      return json.path(json.has("error") ? "error" : "text").asText(result);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("A tool's result is not a JSON object.", e);
    }
  }
}
