package dev.usher.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpHandler;
import dev.usher.testing.LinkSocket;
import dev.usher.testing.TestSite;
import dev.usher.tools.ToolRig.Agent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DownloadsTest extends OnToolRig {
  @TempDir Path folder;

  private static HttpHandler attachment(String name, String body) {
    return exchange -> {
      exchange.getResponseHeaders().set("Content-Disposition", "attachment; filename=" + name);
      TestSite.reply(exchange, 200, "text/csv", body);
    };
  }

  private Agent on(String html) {
    return bench.on(html, bench.tools().downloadFolder(folder).maxDownloadBytes(1 << 20));
  }

  @Test
  void clickNamesTheFileWhichReplacesNoOtherAndCanBeRead() throws IOException {
    Files.writeString(folder.resolve("bills.csv"), "mine");
    bench.site.on("/bills", attachment("bills.csv", "sum,note\n7,s3cret-word é\n"));
    Agent agent =
        on(
            "<a href=/bills>Here</a><a href=/bills target=_blank>There</a><input type=password value=s3cret-word>");

    JsonNode file = agent.json("browser_click", "selector", "text='Here'").at("/downloads/0");
    assertThat(file.get("name").asText()).isEqualTo("bills-2.csv");
    assertThat(Path.of(file.get("path").asText()))
        .hasParent(folder)
        .hasSize(file.get("size").asLong());
    assertThat(folder.resolve("bills.csv")).hasContent("mine");
    assertThat(
            agent
                .json("browser_click", "selector", "text=There")
                .get("downloads")
                .findValuesAsText("name"))
        .containsExactly("bills-3.csv");

    assertThat(agent.json("browser_downloads").get("downloads")).hasSize(2);
    assertThat(agent.ok("browser_downloads", "name", "bills-2.csv"))
        .isEqualTo("sum,note\n7,[redacted] é\n");
    assertThat(agent.error("browser_downloads", "name", "bills.csv")).startsWith("not_found: ");
    assertThat(on("<p>").error("browser_downloads", "name", file.get("path").asText()))
        .startsWith("not_found: ");
  }

  @Test
  void pageBecomesAPdfAndNavigatingToOneDownloadsIt() throws IOException {
    Agent agent = on("<title>../Report: May</title><h1>Report</h1>");

    Path pdf = Path.of(agent.json("browser_pdf").get("path").asText());
    assertThat(pdf).isEqualTo(folder.resolve("Report_ May.pdf"));
    assertThat(agent.error("browser_downloads", "name", "Report_ May.pdf"))
        .startsWith("invalid_argument: ");

    byte[] bytes = Files.readAllBytes(pdf);
    bench.site.on(
        "/terms.pdf",
        exchange -> {
          exchange.getResponseHeaders().set("Content-Type", "application/pdf");
          exchange.sendResponseHeaders(200, bytes.length);
          exchange.getResponseBody().write(bytes);
        });
    assertThat(agent.json("browser_navigate", "url", "/terms.pdf").at("/downloads/0/name").asText())
        .isEqualTo("terms.pdf");
    assertThat(folder.resolve("terms.pdf")).hasBinaryContent(bytes);
  }

  @Test
  void downloadThatIsEndlessOrBreaksOffLeavesNoFile() {
    bench.site.on(
        "/endless.bin",
        exchange -> {
          exchange.getResponseHeaders().set("Content-Type", "application/octet-stream");
          exchange.sendResponseHeaders(200, 0);
          while (!Thread.currentThread().isInterrupted()) {
            exchange.getResponseBody().write(new byte[256 << 10]);
            LockSupport.parkNanos(20_000_000);
          }
        });
    bench.site.on(
        "/cut.bin",
        exchange -> {
          exchange.getResponseHeaders().set("Content-Type", "application/octet-stream");
          exchange.sendResponseHeaders(200, 100_000);
          exchange.getResponseBody().write(new byte[20_000]);
          exchange.getResponseBody().flush();
        });
    Agent agent = on("<a href=/endless.bin>Endless</a><a href=/cut.bin>Cut</a>");

    assertThat(
            agent
                .json("browser_click", "selector", "text=Endless")
                .at("/downloads/0/error")
                .asText())
        .startsWith("not_allowed: It is larger than the host's limit of 1048576 bytes");
    assertThat(
            agent.json("browser_click", "selector", "text=Cut").at("/downloads/0/error").asText())
        .startsWith("unreachable: The download broke off");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void fileThatAPersonDownloadsIsNotTheAgents() {
    bench.site.on("/codes", attachment("codes.txt", "recovery codes"));
    Agent agent = on("<form action=/codes><label>Name <input></label></form>");
    JsonNode request = agent.json("handoff_request", "instructions", "Save your codes");

    try (LinkSocket person = LinkSocket.open(request.get("url").asText())) {
      person.takeOver().await("Picture");
      person.fill("Name", "x").pressEnter();
      person.await("Notice", notice -> notice.toString().contains("sent a file"));
      person.handBack();
    }
    agent.ok("handoff_status", "id", request.get("id").asText(), "waitSeconds", 50);

    assertThat(agent.json("browser_downloads").get("downloads")).isEmpty();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void fileThatAPageMakesLaterIsWaitedFor() {
    Agent agent =
        on(
            """
            <script>setTimeout(() => Object.assign(document.createElement("a"),
              { href: URL.createObjectURL(new Blob([])), download: ".bashrc" }).click(), 1500)</script>
            """);

    // On a slow machine it was there before the session had opened.
    bench.sessions.session(agent.session).page().reload();
    JsonNode file = agent.json("browser_downloads", "waitSeconds", 50).at("/downloads/0");

    assertThat(file.get("name").asText()).startsWith("bashrc");
    assertThat(file.get("size").asInt()).isZero();
  }
}
