package dev.usher.cli.internal.demo;

import com.microsoft.playwright.Page;
import dev.usher.UsherException;
import dev.usher.cli.internal.Invocation;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.HandoffResult;
import dev.usher.session.Session;
import dev.usher.store.Store;
import java.net.URI;

/** The demo's last part: the person at the terminal pays for Alice's order in her session. */
final class Takeover {
  private Takeover() {}

  static void offer(Invocation usher, Store store, Session alice) {
    Gateway gateway = usher.own(Gateway.builder().start());
    HandoffClient people =
        usher.own(HandoffClient.builder(gateway).store(store).tenant(usher.tenant()).build());
    Page page = alice.page();
    page.locator("#pay").waitFor();
    Handoff handoff = people.takeover(alice, "Pay for the teapot with a made-up card, then hand back.");

    usher.progress("\n4. A person takes over, and the agent is fenced out");
    try {
      page.title();
    } catch (UsherException e) {
      usher.progress("   The agent tries to read the page, and gets " + e.code() + ".");
    }
    usher.progress("   Open this link on this machine, and press Take over:\n");
    usher.progress("   " + handoff.link().orElseThrow().reveal() + "\n");

    HandoffResult result = handoff.await();
    usher.progress("   The handoff is " + result.status() + ".");
    if (result.pageKept()) {
      page.navigate(URI.create(page.url()).resolve("/orders").toString());
      usher.progress("   The agent carries on. The teapot is now: " + page.locator(".status").first().innerText());
    }
  }
}
