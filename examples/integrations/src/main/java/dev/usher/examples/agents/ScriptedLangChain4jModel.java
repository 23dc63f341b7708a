package dev.usher.examples.agents;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;

/** A script, as a LangChain4j model. */
record ScriptedLangChain4jModel(AgentScript script) implements ChatModel {
  @Override
  public ChatResponse doChat(ChatRequest request) {
    int count = request.messages().size();
    if (request.messages().get(count - 1) instanceof ToolExecutionResultMessage result) {
      script.hear(result.text());
    }
    AiMessage reply =
        script
            .next()
            .map(
                call ->
                    ToolExecutionRequest.builder()
                        .id("call-" + count)
                        .name(call.tool())
                        .arguments(call.arguments())
                        .build())
            .map(AiMessage::from)
            .orElseGet(() -> AiMessage.from(script.answer()));
    return ChatResponse.builder().aiMessage(reply).build();
  }
}
