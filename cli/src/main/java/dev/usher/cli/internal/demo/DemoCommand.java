package dev.usher.cli.internal.demo;

import dev.usher.adapters.Adapters;
import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.OutputFiles;
import dev.usher.cli.internal.Pages;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.examples.demo.DemoSite;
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
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code usher demo}. Each claim that it prints is read from the pages or counted by the shop. */
@Command(name = "demo", description = "See the whole story on a bundled shop.")
public final class DemoCommand implements Subcommand {
  @Option(
      names = "--out",
      paramLabel = "FOLDER",
      description = "Where the screenshots and the trace go. Default: usher-demo.")
  Path out = Path.of("usher-demo");

  @Option(
      names = "--takeover",
      negatable = true,
      description = "End with a takeover, or not. Default: ask, in a terminal.")
  @Nullable Boolean takeover;

  @Override
  public void run(Invocation usher) throws IOException {
    Path trace = out.resolve("trace.zip");
    OutputFiles.prepare("--out", trace);
    // The shop dies with the demo, so its logins have no place in the user's own store.
    Path scratch = usher.scratchFolder();
    Store store = usher.storeUrl().isPresent() ? usher.store() : usher.own(Store.inFolder(scratch));
    DemoSite site = usher.own(DemoSite.start());
    FrontendAdapter shop = Adapters.load(site.writeAdapter(scratch));
    TokenManager tokens =
        usher.own(TokenManager.builder().store(store).tenant(usher.tenant()).adapter(shop).build());
    SessionManager sessions = usher.own(usher.sessions().tokens(tokens).build());
    Env staging = shop.env("staging");
    usher.progress("A shop is running at " + site.url() + ". Its login takes a password and TOTP.");

    usher.progress("\n1. Two users at once, and no login form");
    CompletableFuture<Session> opening =
        CompletableFuture.supplyAsync(
            () -> sessions.open(staging.user("bob"), "/orders"),
            task -> Threads.named("demo").newThread(task).start());
    Session alice = sessions.open(staging.user("alice"), "/orders", SessionOptions.builder().trace().build());
    Session bob = opening.join();
    usher.progress("   One session greets %s, the other %s.".formatted(read(alice, "customer"), read(bob, "customer")));

    usher.progress("\n2. Each session has its own cookies and storage");
    alice.page().locator("#add").dblclick();
    bob.page().reload();
    String hers = read(alice, "basket");
    String his = read(bob, "basket");
    usher.progress("   Alice adds two items. Her basket holds %s, and Bob's %s.".formatted(hers, his));

    usher.progress("\n3. The next session needs no login");
    int before = site.logins();
    long start = System.nanoTime();
    try (Session again = sessions.open(staging.user("alice"), "/orders")) {
      usher.progress(
          "   Another session for %s took %d ms. The shop had seen %d logins, and has now seen %d."
              .formatted(read(again, "customer"), (System.nanoTime() - start) / 1_000_000, before, site.logins()));
    }

    List<Path> pictures = List.of(out.resolve("alice.png"), out.resolve("bob.png"));
    Pages.screenshot(alice.page(), pictures.get(0));
    Pages.screenshot(bob.page(), pictures.get(1));
    alice.stopTracing(trace);
    usher.progress("\nAlice's trace has its secrets removed. View it with: usher show-trace " + trace + "\n");
    usher.print(
        new Report()
            .with("isolated", !hers.equals("0") && his.equals("0"))
            .with("cached", site.logins() == before)
            .with("screenshots", pictures)
            .with("trace", trace));

    if (takeover == null ? usher.isInteractive() && accepts(usher) : takeover) {
      alice.page().navigate(site.url() + "/pay");
      Takeover.offer(usher, store, alice);
    }
  }

  private static boolean accepts(Invocation usher) {
    return usher
        .ask("\nAlice has an order to pay, which is a job for a person. Take over her browser? [Y/n]")
        .filter(answer -> answer.strip().matches("(?i)|y|yes"))
        .isPresent();
  }

  private static String read(Session session, String testId) {
    return session.page().getByTestId(testId).innerText();
  }
}
