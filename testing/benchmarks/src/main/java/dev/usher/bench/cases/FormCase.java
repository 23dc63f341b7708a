package dev.usher.bench.cases;

import com.microsoft.playwright.Page;
import com.sun.net.httpserver.HttpExchange;
import dev.usher.adapters.Site;
import dev.usher.bench.measure.BenchReport;
import dev.usher.bench.measure.Race;
import dev.usher.bench.measure.Series;
import dev.usher.bench.measure.Size;
import dev.usher.bench.subject.App;
import dev.usher.bench.subject.BenchResources;
import dev.usher.bench.subject.Plain;
import dev.usher.bench.subject.Usher;
import dev.usher.session.Session;
import dev.usher.testing.TestSite;
import dev.usher.token.Account;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.function.Supplier;

/** A login through a form with no adapter, and the opens that follow it, in a running browser. */
public final class FormCase {
  private FormCase() {}

  public static void run(Size size, BenchReport report) throws Exception {
    Path adapter = Files.createTempFile("shop", ".yaml");
    Files.writeString(adapter, BenchResources.text("shop.yaml"));
    try (TestSite shop = shop();
        Usher pooled = new Usher(new App(adapter, shop.url()));
        Usher unpooled = new Usher(new App(adapter, shop.url()), it -> it.warmPool(0));
        Plain plain = new Plain()) {
      Site site = Site.at(shop.url());
      Account bob = site.user("bob", "plain:bench");
      Account carol = site.user("carol", "plain:bench");
      Account dave = site.user("dave", "plain:bench");
      Race race = new Race();
      Series warm = race.enter("form login, warm pool", "ms", () -> logIn(pooled, bob));
      Series cold = race.enter("form login, empty pool", "ms", () -> logIn(unpooled, carol));
      Series script = race.enter("hand-written script", "ms", () -> script(plain, shop.url()));
      Series afterForm =
          race.enter("open after a form login", "ms", () -> time(() -> pooled.open(dave)));
      Series afterHttp =
          race.enter("open after an HTTP login", "ms", () -> time(() -> pooled.open("/")));
      race.run(size.of(5, 1), size.rounds(21, 2), OpenCase.PAUSE);
      report.compare(warm, script, 1.5);
      report.compare(cold, script);
      report.compare(afterForm, afterHttp, 1.1);
    }
  }

  private static double logIn(Usher usher, Account account) {
    usher.logOut(account);
    return time(() -> usher.open(account));
  }

  private static double time(Supplier<Session> open) {
    long start = System.nanoTime();
    try (Session session = open.get()) {
      long took = System.nanoTime() - start;
      if (!session.page().content().contains("id=\"orders\"")) {
        throw new IllegalStateException("The session is not logged in");
      }
      return took / 1e6;
    }
  }

  private static double script(Plain plain, String url) {
    long start = System.nanoTime();
    Page page = plain.newPage();
    page.navigate(url);
    page.locator("#user").fill("erin");
    page.locator("#password").fill("bench");
    page.locator("button").click();
    page.locator("#orders").waitFor();
    long took = System.nanoTime() - start;
    page.context().close();
    return took / 1e6;
  }

  private static TestSite shop() {
    String cookie = "sid=" + UUID.randomUUID();
    String home = BenchResources.text("shop-home.html");
    return new TestSite()
        .page("/login", BenchResources.text("shop-login.html"))
        .on(
            "/session",
            exchange -> {
              exchange.getResponseHeaders().add("Set-Cookie", cookie + "; HttpOnly");
              redirect(exchange, "/");
            })
        .on(
            "/",
            exchange -> {
              if (String.valueOf(exchange.getRequestHeaders().get("Cookie")).contains(cookie)) {
                TestSite.reply(exchange, 200, "text/html", home);
              } else {
                redirect(exchange, "/login");
              }
            });
  }

  private static void redirect(HttpExchange exchange, String to) throws IOException {
    exchange.getRequestBody().readAllBytes();
    exchange.getResponseHeaders().set("Location", to);
    exchange.sendResponseHeaders(303, -1);
  }
}
