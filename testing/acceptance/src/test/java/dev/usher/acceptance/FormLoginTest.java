package dev.usher.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import dev.usher.adapters.Site;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.Invitation;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.store.Store;
import dev.usher.testing.ChildJvm;
import dev.usher.testing.LinkSocket;
import dev.usher.testing.RealApp;
import dev.usher.testing.TestSite;
import dev.usher.testing.UsherCli;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The form rung as users meet it: from the command line, across processes, and with a person. */
class FormLoginTest {
  private static final String COOKIE = "sid=Zm9ybUxvZ2luVGVzdA0";
  private static final String FORM =
      """
      <form method=post action=/session><label>Name <input name=u></label>
      <label>Password <input name=p type=password></label>%s<button>Log in</button></form>
      """;

  private final List<String> posts = new CopyOnWriteArrayList<>();
  private final TestSite site = new TestSite().on("/", this::home).on("/session", this::admit);
  private String extraField = "";
  @TempDir Path folder;

  private void home(HttpExchange exchange) throws IOException {
    boolean isIn = String.valueOf(exchange.getRequestHeaders().get("Cookie")).contains(COOKIE);
    TestSite.reply(
        exchange,
        200,
        "text/html",
        isIn
            ? "<title>Orders</title><h1>Orders</h1><a href=/logout>Log out</a>"
            : FORM.formatted(extraField));
  }

  private void admit(HttpExchange exchange) throws IOException {
    posts.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
    exchange.getResponseHeaders().add("Set-Cookie", COOKIE + "; HttpOnly");
    exchange.getResponseHeaders().add("Location", "/");
    exchange.sendResponseHeaders(303, -1);
  }

  @AfterEach
  void stop() {
    site.close();
  }

  @Test
  void checkTriesAnAdaptersFormWithItsOwnFields() throws IOException {
    extraField = "<input id=company name=c required><input id=pin name=pin type=password>";
    Files.writeString(
        folder.resolve("usher.yaml"),
        """
        version: 1
        name: shop
        envs:
          local: { app: "%s", company: acme }
        users:
          alice: { password: "plain:sesame", secrets: { pin: "plain:4711" } }
        login: form
        form:
          fields: { "#company": "${company}", "#pin": "${secret.pin}" }
        loggedIn: h1
        """
            .formatted(site.url()));
    UsherCli usher = UsherCli.in(folder);

    assertThat(usher.run("check").ok().out()).contains("by the form", "shows h1");

    assertThat(usher.run("token", "local").ok().fields()).containsEntry("CACHED", "true");
    assertThat(posts).containsExactly("u=alice&p=sesame&c=acme&pin=4711");
  }

  @Test
  void aPersonGoesOnFromTheVeryPageWithThePasswordFilledIn() throws InterruptedException {
    extraField = "<label>Captcha <input name=captcha></label>";
    BlockingQueue<Invitation> invitations = new LinkedBlockingQueue<>();
    Account alice = Site.at(site.url()).user("alice", "plain:sesame");
    try (Store store = Store.inFolder(folder);
        Gateway gateway = Gateway.builder().start();
        HandoffClient people =
            HandoffClient.builder(gateway).store(store).notifier(invitations::add).build();
        TokenManager tokens = TokenManager.builder().store(store).build();
        SessionManager sessions =
            SessionManager.builder().tokens(tokens).handoffs(people).build()) {
      CompletableFuture<Session> opening = onOwnThread(() -> sessions.open(alice));

      try (LinkSocket person = LinkSocket.open(invitations.take().link().reveal())) {
        person.takeOver().fill("Captcha", "xq7").pressEnter();
        person.await("Tabs", tabs -> tabs.toString().contains("Orders"));
        person.handBack();
      }

      assertThat(opening.join().page().innerText("h1")).isEqualTo("Orders");
      assertThat(sessions.open(alice).page().innerText("h1")).isEqualTo("Orders");
      assertThat(posts).containsExactly("u=alice&p=sesame&captcha=xq7");
    }
  }

  @Test
  @Tag("services")
  void thirtyTwoCallersInFourProcessesCostOneLogin() throws IOException {
    List<UsherCli.Running> processes = new ArrayList<>();
    try {
      for (int count = 0; count < 4; count++) {
        ProcessBuilder command = ChildJvm.of(EightCallers.class, site.url());
        command.environment().remove("USHER_STORE");
        command.environment().put("USHER_HOME", folder.toString());
        processes.add(new UsherCli.Running(command));
      }
      processes.forEach(each -> each.awaitOut("ready"));
      for (UsherCli.Running each : processes) {
        each.process().getOutputStream().close();
      }

      assertThat(processes.stream().flatMap(each -> each.finish().ok().out().lines()))
          .filteredOn("Orders"::equals)
          .hasSize(32);
      assertThat(posts).hasSize(1);
    } finally {
      processes.forEach(UsherCli.Running::close);
    }
  }

  @Test
  @Tag("services")
  void keycloaksCarolLogsInWithACode() {
    RealApp keycloak = RealApp.shared(RealApp.Kind.KEYCLOAK);
    String user = keycloak.unusedTotpUser();
    String command =
        "open %s/realms/acme/account --user %s --password env:PASSWORD --totp env:SEED --text [data-testid=options-toggle]";

    UsherCli.Result result =
        UsherCli.in(folder)
            .env("PASSWORD", RealApp.PASSWORD)
            .env("SEED", RealApp.TOTP_SEED)
            .run(command.formatted(keycloak.url(), user).split(" "));

    assertThat(result.ok().fields()).containsEntry("CACHED", "false").containsKey("TEXT");
  }

  private static <T> CompletableFuture<T> onOwnThread(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
  }

  /** The README's first example, eight times at once, as soon as stdin ends. */
  static final class EightCallers {
    public static void main(String[] arguments) throws IOException {
      Account alice = Site.at(arguments[0]).user("alice", "plain:sesame");
      try (SessionManager sessions = SessionManager.builder().build()) {
        System.out.println("ready");
        System.in.readAllBytes();
        Stream.generate(() -> onOwnThread(() -> sessions.open(alice).page().innerText("h1")))
            .limit(8)
            .toList()
            .forEach(heading -> System.out.println(heading.join()));
      }
    }
  }
}
