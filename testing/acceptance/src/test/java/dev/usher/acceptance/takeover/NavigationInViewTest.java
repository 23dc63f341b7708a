package dev.usher.acceptance.takeover;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.PlaywrightException;
import dev.usher.testing.Ports;
import dev.usher.testing.TestPerson;
import dev.usher.testing.TestSite;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** History, reloading and pages that do not load, as a person's own browser has them. */
class NavigationInViewTest extends TakeoverFixture {
  private static final String PAY =
      "<form method=post action=/sent><button class=row name=pay value=40>Pay</button></form>";

  @Test
  void reloadAsksBeforeItSendsAFormAgainWhoeverSentIt() {
    stageHtml(PAY);
    page.click("button");
    page.waitForURL("**/sent");
    TestPerson person = atDesktop().open(ask()).takeOver();

    person.button("Reload").click();
    person.sees("Send the form again?").button("Cancel").click();
    person.page().keyboard().press("F5");
    person.sees("Send the form again?");
    assertThat(received).hasSize(1);
    person.button("Send again").click();
    awaitPosts(2);
    handBack(person);

    assertThat(received).containsExactly("pay=40", "pay=40");
  }

  @Test
  void historyStopsAtTheFirstPageGoesForwardAndNeverResends() {
    stageHtml(PAY);
    TestPerson person = onPhone().open(ask()).takeOver();
    assertThat(person.button("Previous page")).isDisabled();

    awaitTitle(pressRow(person, 0), "Sent").button("Previous page").click();
    // The buttons change when a move begins, and Next would cancel one that has not ended.
    awaitTitle(person, "Staged");
    assertThat(person.button("Next page")).isEnabled();
    assertThat(person.button("Previous page")).isDisabled();
    person.button("Next page").click();
    person.sees("It is the answer to a form").button("Try again").click();
    person.sees("Send the form again?").button("Cancel").click();
    person.button("Previous page").click();
    assertThat(person.button("Try again")).isHidden();
    handBack(person);

    assertThat(received).hasSize(1);
    assertThat(page.title()).isEqualTo("Staged");
  }

  @Test
  void aPageThatWasReachedByARedirectReloadsUnaskedAndASlowOneSaysSo() {
    stageHtml(PAY.replace("/sent", "/order"));
    CompletableFuture<Void> charged = new CompletableFuture<>();
    own(() -> charged.complete(null));
    AtomicInteger receipts = new AtomicInteger();
    site.on(
        "/order",
        exchange -> {
          charged.join();
          exchange.getResponseHeaders().set("Location", "/receipt");
          TestSite.reply(exchange, 303, "text/html", "");
        });
    site.on(
        "/receipt",
        ask -> TestSite.reply(ask, 200, "text/html", "Copy " + receipts.incrementAndGet()));
    TestPerson person = pressRow(atDesktop().open(ask()).takeOver(), 0).sees("Loading…");

    charged.complete(null);
    assertThat(person.button("Previous page")).isEnabled();
    person.button("Reload").click();

    eventually().until(() -> receipts.get() == 2);
  }

  @Test
  void aFailedLoadSaysWhichSiteAndWhy() {
    String dead = "http://127.0.0.1:" + Ports.reserve();
    stageHtml("<a class=row href='" + dead + "/bank'>Bank</a>");

    TestPerson person = pressRow(atDesktop().open(ask()).takeOver(), 0);

    person.sees("This page did not load").sees("The site refused the connection.");
    assertThat(person.page().locator("#origin")).hasText(dead);
  }

  @Test
  void httpBasicIsAskedForAgainAfterAWrongPasswordAndThenLasts() {
    stageHtml("");
    String right = "Basic " + Base64.getEncoder().encodeToString("ann:sésame-42".getBytes(UTF_8));
    site.on(
        "/admin",
        exchange -> {
          boolean in = right.equals(exchange.getRequestHeaders().getFirst("Authorization"));
          received.add(String.valueOf(in));
          exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"Admin\"");
          TestSite.reply(exchange, in ? 200 : 401, "text/html", in ? "<title>Admin</title>" : "");
        });
    try {
      page.navigate(site.url("/admin"));
    } catch (PlaywrightException fullBrowserShowsAnErrorPage) {
      assertThat(fullBrowserShowsAnErrorPage).hasMessageContaining("net::ERR_");
    }
    TestPerson person = onPhone().open(ask()).takeOver().sees("Sign in to " + site.url());

    signIn(person, "wrong").sees("The site did not accept that.");
    signIn(person, "sésame-42");
    eventually().until(() -> received.contains("true"));
    handBack(person);

    assertThat(page.navigate(site.url("/admin")).status()).isEqualTo(200);
  }

  /** The tab has the title of the page that it last arrived at, though a lone tab is hidden. */
  private static TestPerson awaitTitle(TestPerson person, String title) {
    assertThat(person.page().locator("#tabs [aria-current=true]")).hasText(title);
    return person;
  }

  private static TestPerson signIn(TestPerson person, String password) {
    person.page().getByLabel("Username").fill("ann");
    person.page().getByLabel("Password").fill(password);
    person.button("Sign in").click();
    return person;
  }
}
