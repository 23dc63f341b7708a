package dev.usher.bench.agent;

import static dev.usher.bench.agent.Step.open;
import static dev.usher.bench.agent.Task.expect;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A job in Verdaccio, whose list of packages draws its rows only as they scroll into view. */
final class VerdaccioTasks {
  static final List<Task> ALL =
      List.of(
          new Task(
              "an endless list",
              "Scroll to kit-60, at the end of the list. What is its version?",
              VerdaccioTasks::readLast));

  private VerdaccioTasks() {}

  private static void readLast(Contender agent, AppApi api)
      throws IOException, InterruptedException {
    for (int kit = 1; kit <= 60; kit++) {
      publish(api, "kit-%02d".formatted(kit), "%d.%d.0".formatted(1 + kit % 7, kit * 7 % 13));
    }
    agent.go(open("/"));
    String version =
        agent.read(
            "kit-60",
            "kit-60(?:\" \\[|\\n)[\\s\\S]*?v(\\d+\\.\\d+\\.\\d+)",
            Step.of(Step.Kind.SCROLL_TO_END));
    expect(api.get("/kit-60").at("/dist-tags/latest").asText(), version);
  }

  private static void publish(AppApi api, String name, String version)
      throws IOException, InterruptedException {
    String file = name + "-" + version + ".tgz";
    Map<String, Object> manifest =
        Map.of(
            "name",
            name,
            "version",
            version,
            "description",
            "A part",
            "dist",
            Map.of("tarball", "http://127.0.0.1/" + name + "/-/" + file));
    api.send(
        "PUT",
        "/" + name,
        Map.of(
            "_id",
            name,
            "name",
            name,
            "dist-tags",
            Map.of("latest", version),
            "versions",
            Map.of(version, manifest),
            "_attachments",
            Map.of(
                file,
                Map.of(
                    "content_type",
                    "application/octet-stream",
                    "data",
                    AppApi.base64("kit"),
                    "length",
                    3))));
  }
}
