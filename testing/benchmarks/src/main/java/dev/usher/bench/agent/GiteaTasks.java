package dev.usher.bench.agent;

import static dev.usher.bench.agent.Element.button;
import static dev.usher.bench.agent.Element.checkbox;
import static dev.usher.bench.agent.Element.field;
import static dev.usher.bench.agent.Element.item;
import static dev.usher.bench.agent.Element.link;
import static dev.usher.bench.agent.Element.menu;
import static dev.usher.bench.agent.Step.click;
import static dev.usher.bench.agent.Step.fill;
import static dev.usher.bench.agent.Step.open;
import static dev.usher.bench.agent.Task.expect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.usher.bench.agent.Step.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipFile;

/** Jobs in Gitea. Each has a repository of its own, so that one that fails spoils no other. */
final class GiteaTasks {
  static final List<Task> ALL =
      List.of(
          new Task(
              "make a repo",
              "Create a private repository called notes, and initialize it.",
              GiteaTasks::makeRepo),
          new Task(
              "commit Python",
              "Commit this code as the new file total.py in alice/code.",
              GiteaTasks::commit),
          new Task(
              "file an issue",
              "File the issue Crash on save in alice/app, labelled bug, with crash.txt attached.",
              GiteaTasks::fileIssue),
          new Task(
              "download the archive",
              "Download the code of alice/site as a ZIP.",
              GiteaTasks::download),
          new Task(
              "comment on an issue",
              "Comment Fixed in 2.1 on the issue Slow start in alice/api.",
              GiteaTasks::comment),
          new Task(
              "add a milestone",
              "Add the milestone Spring to alice/plan.",
              GiteaTasks::addMilestone),
          new Task(
              "edit the profile",
              "In my profile, set the full name to Alice Example and the location to Lisbon.",
              GiteaTasks::editProfile),
          new Task("delete a repo", "Delete the repository alice/old.", GiteaTasks::deleteRepo),
          new Task(
              "a fact from 150 KB",
              "In the README of alice/manual, which port does service 613 listen on?",
              GiteaTasks::findFact));

  private static final String REPOS = "/api/v1/repos/alice/";
  private static final String PYTHON =
      """
      def total(rows):
          result = 0
          for row in rows:
              if row["paid"]:
                  result += row["sum"]
          return result
      """;

  private GiteaTasks() {}

  private static void newRepo(AppApi api, String name) throws IOException, InterruptedException {
    api.send(
        "POST", "/api/v1/user/repos", Map.of("name", name, "auto_init", true, "readme", "Default"));
  }

  private static void makeRepo(Contender agent, AppApi api)
      throws IOException, InterruptedException {
    agent.go(open("/"));
    agent.go(click(link("New Repository")));
    agent.finish(
        "Initial commit",
        fill(field("Repository Name"), "notes"),
        Step.on(Kind.CHECK, checkbox("Make repository private"), ""),
        Step.on(Kind.CHECK, checkbox("Initialize Repository"), ""),
        click(button("Create Repository")));
    JsonNode repo = api.get(REPOS + "notes");
    expect(
        List.of(repo.path("private").asBoolean(), repo.path("empty").asBoolean()),
        List.of(true, false));
  }

  private static void commit(Contender agent, AppApi api) throws IOException, InterruptedException {
    newRepo(api, "code");
    agent.go(open("/alice/code"));
    agent.act(click(menu("Add File")));
    agent.go(click(item("New File")));
    agent.finish(
        "Blame",
        fill(field("Name your file"), "total.py"),
        Step.on(Kind.CODE, field("Editor content"), PYTHON),
        click(button("Commit Changes")));
    expect(api.text(REPOS + "code/raw/total.py"), PYTHON);
  }

  private static void fileIssue(Contender agent, AppApi api)
      throws IOException, InterruptedException {
    newRepo(api, "app");
    for (String label : List.of("bug", "idea", "question")) {
      api.send("POST", REPOS + "app/labels", Map.of("name", label, "color", "#aa3333"));
    }
    Path log = Files.writeString(api.files().resolve("crash.txt"), "Out of memory\n");
    agent.go(open("/alice/app/issues"));
    agent.go(click(link("New Issue")));
    agent.act(
        fill(field("Title"), "Crash on save"),
        Step.upload(button("Drop files"), log),
        click(menu("Labels")));
    agent.finish(
        "Close Issue", click(item("bug")), click(field("Title")), click(button("Create Issue")));
    JsonNode issue = api.get(REPOS + "app/issues/1");
    expect(
        List.of(
            issue.path("title").asText(),
            issue.at("/labels/0/name").asText(),
            issue.at("/assets/0/name").asText()),
        List.of("Crash on save", "bug", "crash.txt"));
  }

  private static void download(Contender agent, AppApi api)
      throws IOException, InterruptedException {
    newRepo(api, "site");
    agent.go(open("/alice/site"));
    agent.act(click(button("Code")));
    try (ZipFile zip = new ZipFile(agent.download(link("Download ZIP")).toFile())) {
      expect(
          String.valueOf(zip.getComment()),
          api.get(REPOS + "site/branches/main").at("/commit/id").asText());
    }
  }

  private static void comment(Contender agent, AppApi api)
      throws IOException, InterruptedException {
    newRepo(api, "api");
    for (String title : List.of("Typo in help", "Slow start", "Dark theme", "Wrong total")) {
      api.send("POST", REPOS + "api/issues", Map.of("title", title, "body", "Seen in 2.0."));
    }
    agent.go(open("/alice/api/issues"));
    agent.go(click(link("Slow start")));
    agent.finish(
        "Fixed in 2.1", fill(field("Leave a comment"), "Fixed in 2.1"), click(button("Comment")));
    expect(api.get(REPOS + "api/issues/2/comments").at("/0/body").asText(), "Fixed in 2.1");
  }

  private static void addMilestone(Contender agent, AppApi api)
      throws IOException, InterruptedException {
    newRepo(api, "plan");
    agent.go(open("/alice/plan/milestones"));
    agent.go(click(link("New Milestone")));
    agent.finish(
        "has been created", fill(field("Title"), "Spring"), click(button("Create Milestone")));
    expect(api.get(REPOS + "plan/milestones").at("/0/title").asText(), "Spring");
  }

  private static void editProfile(Contender agent, AppApi api)
      throws IOException, InterruptedException {
    agent.go(open("/"));
    agent.act(click(menu("Profile and Settings")));
    agent.go(click(item("Settings")));
    agent.finish(
        "has been updated",
        fill(field("Full Name"), "Alice Example"),
        fill(field("Location"), "Lisbon"),
        click(button("Update Profile")));
    JsonNode user = api.get("/api/v1/user");
    expect(
        List.of(user.path("full_name").asText(), user.path("location").asText()),
        List.of("Alice Example", "Lisbon"));
  }

  private static void deleteRepo(Contender agent, AppApi api)
      throws IOException, InterruptedException {
    newRepo(api, "old");
    agent.go(open("/alice/old"));
    agent.go(click(link("Settings")));
    agent.go(click(button("Delete This Repository")));
    agent.finish(
        "has been deleted",
        fill(field("Repository Name"), "old"),
        click(button("Delete Repository")));
    expect(api.get("/api/v1/user/repos?limit=50").findValuesAsText("name").contains("old"), false);
  }

  private static void findFact(Contender agent, AppApi api)
      throws IOException, InterruptedException {
    StringBuilder readme = new StringBuilder();
    Random ports = new Random(1);
    for (int service = 100; readme.length() < 150_000; service++) {
      readme.append(
          """
          ## Unit %d

          In production, service %<d listens on port %d. It writes its log to the shared volume, is \
          restarted each night, and belongs to the platform team.

          """
              .formatted(service, 10_000 + ports.nextInt(50_000)));
    }
    api.send("POST", "/api/v1/user/repos", Map.of("name", "manual"));
    api.send(
        "POST",
        REPOS + "manual/contents/README.md",
        Map.of("content", AppApi.base64(readme.toString())));
    String port =
        agent.read("service 613", "service 613 listens on port (\\d+)", open("/alice/manual"));
    expect(
        api.text(REPOS + "manual/raw/README.md")
            .contains("service 613 listens on port " + port + "."),
        true);
  }
}
