package dev.usher.examples.agents;

import dev.usher.springai.UsherToolCallbacks;
import dev.usher.tools.UsherTools;
import io.micrometer.observation.ObservationRegistry;
import java.io.IOException;
import java.util.Objects;
import java.util.UUID;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.model.tool.DefaultToolCallingManager;
import org.springframework.ai.model.tool.ToolCallingManager;

/** A Spring AI agent in the demo shop. To use a real model, pass yours to {@link #run}. */
public final class SpringAiAgent {
  private SpringAiAgent() {}

  /** Does the shop's task, and prints the answer. */
  public static void main(String[] arguments) throws IOException {
    ChatModel model = new ScriptedSpringModel(ExampleShop.script());
    ExampleShop.withTools(tools -> System.out.println(run(model, tools, ExampleShop.TASK)));
  }

  /** By default Spring AI ends a task at the 41st call of one tool, and clicks add up. */
  private static ChatClient client(ChatModel model) {
    ToolCallingManager calls =
        DefaultToolCallingManager.builder().unlimitedCallsPerTool().maxTotalToolCalls(500).build();
    return ChatClient.builder(
            model,
            ObservationRegistry.NOOP,
            null,
            null,
            ToolCallingAdvisor.builder().toolCallingManager(calls))
        .build();
  }

  static String run(ChatModel model, UsherTools tools, String task) {
    String conversation = UUID.randomUUID().toString();
    try {
      String answer =
          client(model)
              .prompt(task)
              .system(UsherTools.instructions())
              .tools(UsherToolCallbacks.of(tools, conversation))
              .call()
              .content();
      return Objects.requireNonNullElse(answer, "");
    } finally {
      tools.release(conversation);
    }
  }
}
