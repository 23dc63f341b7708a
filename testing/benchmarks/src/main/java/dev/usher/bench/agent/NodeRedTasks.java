package dev.usher.bench.agent;

import static dev.usher.bench.agent.Element.button;
import static dev.usher.bench.agent.Element.firstAfter;
import static dev.usher.bench.agent.Element.link;
import static dev.usher.bench.agent.Element.text;
import static dev.usher.bench.agent.Step.click;
import static dev.usher.bench.agent.Step.drag;
import static dev.usher.bench.agent.Step.open;
import static dev.usher.bench.agent.Task.expect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.bench.agent.Step.Kind;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Jobs in Node-RED's editor. */
final class NodeRedTasks {
  static final List<Task> ALL =
      List.of(
          new Task(
              "drag, wire and deploy",
              "Wire an inject node to a debug node, and deploy.",
              NodeRedTasks::wire),
          new Task(
              "a hover menu", "Add a flow from the main menu, and deploy.", NodeRedTasks::addFlow),
          new Task("import a flow", "Import this flow, and deploy.", NodeRedTasks::importFlow));

  /** It has no name, and comes after the user's initials. */
  private static final Element MAIN_MENU = firstAfter("al", "link");

  private static final String DEPLOYED = "Successfully deployed";

  private static final int INJECT_COLOUR = 0xffa6bbcf;

  /** The line of the grid that is nearest to where the nodes are dropped. */
  private static final int ROW = 204;

  private NodeRedTasks() {}

  private static void openEmpty(Contender agent, AppApi api)
      throws IOException, InterruptedException {
    api.send("POST", "/flows", List.of(Map.of("id", "first", "type", "tab", "label", "Flow 1")));
    agent.go(open("/"));
  }

  private static List<JsonNode> deployed(AppApi api, String type)
      throws IOException, InterruptedException {
    return api.get("/flows").findParents("type").stream()
        .filter(node -> node.path("type").asText().equals(type))
        .toList();
  }

  private static void wire(Contender agent, AppApi api) throws IOException, InterruptedException {
    openEmpty(agent, api);
    BufferedImage picture =
        agent.picture(drag(text("inject"), 400, 200), drag(text("debug"), 700, 200));
    // No tool's text shows a port, so it is read off the picture: it follows the node's colour.
    int port =
        IntStream.range(200, 550)
                .filter(x -> picture.getRGB(x, ROW) == INJECT_COLOUR)
                .max()
                .orElseThrow(() -> new IOException("the picture shows no inject node"))
            + 6;
    agent.finish(DEPLOYED, Step.of(Kind.DRAG, port, ROW, 700, ROW), click(link("Deploy")));
    List<String> wired =
        deployed(api, "inject").stream().map(node -> node.at("/wires/0/0").asText()).toList();
    expect(wired.size(), 1);
    expect(wired, deployed(api, "debug").stream().map(node -> node.path("id").asText()).toList());
  }

  private static void addFlow(Contender agent, AppApi api)
      throws IOException, InterruptedException {
    openEmpty(agent, api);
    agent.act(click(MAIN_MENU));
    agent.act(Step.on(Kind.HOVER, link("Flows"), ""));
    agent.finish(DEPLOYED, click(link("Add")), click(link("Deploy")));
    expect(deployed(api, "tab").size(), 2);
  }

  private static void importFlow(Contender agent, AppApi api)
      throws IOException, InterruptedException {
    openEmpty(agent, api);
    agent.act(click(MAIN_MENU));
    agent.act(click(link("Import")));
    String flow = "[{\"id\":\"n1\",\"type\":\"comment\",\"name\":\"Hello\",\"x\":200,\"y\":80}]";
    agent.act(Step.on(Kind.TYPE, firstAfter("Clipboard", "textbox"), flow));
    agent.act(click(button("Import")));
    // The imported node follows the pointer until a click puts it down.
    agent.finish(DEPLOYED, Step.of(Kind.DRAG, 500, 300, 520, 320), click(link("Deploy")));
    expect(
        deployed(api, "comment").stream().map(node -> node.path("name").asText()).toList(),
        List.of("Hello"));
  }
}
