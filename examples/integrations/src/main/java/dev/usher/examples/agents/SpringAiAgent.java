package dev.usher.examples.agents;

import dev.usher.springai.UsherToolCallbacks;
import dev.usher.tools.UsherTools;
import java.io.IOException;
import java.util.Objects;
import java.util.UUID;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;

/** A Spring AI agent in the demo shop. To use a real model, pass yours to {@link #run}. */
public final class SpringAiAgent {
  private SpringAiAgent() {}

  /** Does the shop's task, and prints the answer. */
  public static void main(String[] arguments) throws IOException {
    ChatModel model = new ScriptedSpringModel(ExampleShop.script());
    ExampleShop.withTools(tools -> System.out.println(run(model, tools, ExampleShop.TASK)));
  }

  static String run(ChatModel model, UsherTools tools, String task) {
    String conversation = UUID.randomUUID().toString();
    try {
      String answer =
          ChatClient.create(model)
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
