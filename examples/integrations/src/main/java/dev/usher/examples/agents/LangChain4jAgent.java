package dev.usher.examples.agents;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import dev.usher.langchain4j.UsherToolProvider;
import dev.usher.tools.UsherTools;
import java.io.IOException;

/** A LangChain4j agent in the demo shop. To use a real model, pass yours to {@link #run}. */
public final class LangChain4jAgent {
  /** The AI service. */
  interface Assistant {
    String work(String task);
  }

  private LangChain4jAgent() {}

  /** Does the shop's task, and prints the answer. */
  public static void main(String[] arguments) throws IOException {
    ChatModel model = new ScriptedLangChain4jModel(ExampleShop.script());
    ExampleShop.withTools(tools -> System.out.println(run(model, tools, ExampleShop.TASK)));
  }

  static String run(ChatModel model, UsherTools tools, String task) {
    UsherToolProvider provider = UsherToolProvider.of(tools);
    Assistant assistant =
        AiServices.builder(Assistant.class)
            .chatModel(model)
            .systemMessageProvider(memoryId -> UsherTools.instructions())
            .toolProvider(provider)
            .build();
    try {
      return assistant.work(task);
    } finally {
      provider.release("default");
    }
  }
}
