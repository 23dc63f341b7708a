package dev.usher.cli.internal.demo;

import com.microsoft.playwright.Page;
import dev.usher.UsherException;
import dev.usher.adapters.Adapters;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Pages;
import dev.usher.cli.internal.Report;
import dev.usher.examples.demo.DemoSite;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.HandoffResult;
import dev.usher.internal.Threads;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.store.Store;
import dev.usher.token.Env;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What the demo shows. Each claim that it makes is read from a page or counted by the shop. */
final class Story {
  private final Invocation usher;
  private final DemoSite site;
  private final Store store;
  private final Env staging;
  private final SessionManager sessions;

  Story(Invocation usher, DemoSite site) throws IOException {
    this.usher = usher;
    this.site = site;
    // The shop ends with the demo, so its logins have no place in the user's own store.
    Path scratch = usher.scratchFolder();
    store = usher.storeUrl().isPresent() ? usher.store() : usher.own(Store.inFolder(scratch));
    FrontendAdapter shop = Adapters.load(site.writeAdapter(scratch));
    staging = shop.env("staging");
    TokenManager tokens =
        usher.own(TokenManager.builder().store(store).tenant(usher.tenant()).adapter(shop).build());
    sessions = usher.own(usher.sessions().tokens(tokens).build());
  }

  /** Tells the part that needs no person, and leaves its pictures and trace in a folder. */
  Report tell(Path out) throws IOException {
    usher.progress("A shop is running at " + site.url() + ". Its login takes a password and TOTP.");

    usher.progress("\n1. Two users at once, and no login form");
    CompletableFuture<Session> opening =
        CompletableFuture.supplyAsync(
            () -> sessions.open(staging.user("bob"), "/orders"),
            task -> Threads.named("demo").newThread(task).start());
    SessionOptions traced = SessionOptions.builder().trace().build();
    try (Session alice = sessions.open(staging.user("alice"), "/orders", traced);
        Session bob = opening.join()) {
      detail(
          "One session greets "
              + read(alice, "customer")
              + ", the other "
              + read(bob, "customer")
              + ".");
      boolean isolated = showIsolation(alice, bob);
      boolean cached = showCache();

      List<Path> pictures = List.of(out.resolve("alice.png"), out.resolve("bob.png"));
      Path trace = out.resolve("trace.zip");
      Pages.screenshot(alice.page(), pictures.get(0));
      Pages.screenshot(bob.page(), pictures.get(1));
      alice.stopTracing(trace);
      usher.progress(
          "\nAlice's trace has its secrets removed. View it: usher show-trace " + trace + "\n");
      return new Report()
          .with("isolated", isolated)
          .with("cached", cached)
          .with("screenshots", pictures)
          .with("trace", trace);
    }
  }

  /** Has the person at the terminal pay for an order in the agent's own session. */
  void handOver() {
    Gateway gateway = usher.own(Gateway.builder().start());
    HandoffClient people =
        usher.own(HandoffClient.builder(gateway).store(store).tenant(usher.tenant()).build());
    Session alice = sessions.open(staging.user("alice"), "/pay");
    Page page = alice.page();
    Handoff handoff =
        people.takeover(alice, "Pay for the teapot with a made-up card, then hand back.");

    usher.progress("\n4. A person takes over, and the agent is fenced out");
    try {
      detail("The agent can still read the page: " + page.title());
    } catch (UsherException e) {
      detail("The agent tries to read the page, and gets " + e.code() + ".");
    }
    detail("Open this link on this machine, and press Take over:\n");
    detail(handoff.link().orElseThrow().reveal() + "\n");

    HandoffResult result = handoff.await();
    detail("The handoff ended: " + result.status() + ".");
    if (result.pageKept()) {
      page.navigate(site.url() + "/orders");
      detail(
          "The agent carries on. The order says: " + page.locator(".status").first().innerText());
    }
  }

  private boolean showIsolation(Session alice, Session bob) {
    usher.progress("\n2. Each session has its own cookies and storage");
    alice.page().locator("#add").dblclick();
    bob.page().reload();
    String hers = read(alice, "basket");
    String his = read(bob, "basket");
    detail("Alice adds two items. Her basket holds " + hers + ", and Bob's " + his + ".");
    return !hers.equals("0") && his.equals("0");
  }

  private boolean showCache() {
    usher.progress("\n3. The next session needs no login");
    int before = site.logins();
    long start = System.nanoTime();
    try (Session again = sessions.open(staging.user("alice"), "/orders")) {
      long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
      detail("Another session for " + read(again, "customer") + " took " + millis + " ms.");
      detail("The shop had seen " + before + " logins, and has now seen " + site.logins() + ".");
    }
    return site.logins() == before;
  }

  private void detail(String text) {
    usher.progress("   " + text);
  }

  private static String read(Session session, String testId) {
    return session.page().getByTestId(testId).innerText();
  }
}
