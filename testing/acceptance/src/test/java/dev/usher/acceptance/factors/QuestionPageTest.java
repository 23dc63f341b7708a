package dev.usher.acceptance.factors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.usher.acceptance.factors.MailingApp.Shape;
import dev.usher.adapters.Site;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.Invitation;
import dev.usher.net.Origin;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.internal.driver.install.BrowserFinder;
import dev.usher.store.Store;
import dev.usher.testing.Screens;
import dev.usher.testing.TestPeople;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** With no mailbox, a person is asked for just the code, or is told what to approve. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class QuestionPageTest {
  private final BlockingQueue<Invitation> invitations = new LinkedBlockingQueue<>();
  private Store store;
  private Gateway gateway;
  private HandoffClient handoffs;
  private TokenManager tokens;
  private SessionManager sessions;
  private TestPeople people;
  private MailingApp app;
  private Account account;
  private CompletableFuture<Session> opening;

  @BeforeAll
  void start(@TempDir Path home) {
    PlaywrightAssertions.setDefaultAssertionTimeout(60_000);
    store = Store.inFolder(home);
    gateway = Gateway.builder().start();
    handoffs = HandoffClient.builder(gateway).store(store).notifier(invitations::add).build();
    tokens = TokenManager.builder().store(store).build();
    sessions = SessionManager.builder().tokens(tokens).handoffs(handoffs).build();
    people = new TestPeople(BrowserFinder.find(true).orElseThrow());
  }

  @AfterEach
  void closeApp() {
    sessions.sessions().forEach(Session::close);
    tokens.logout(account);
    app.close();
    assertThat(invitations).isEmpty();
  }

  @AfterAll
  void stop() {
    people.close();
    sessions.close();
    tokens.close();
    handoffs.close();
    gateway.close();
    store.close();
  }

  private Page asked(Shape shape) throws InterruptedException {
    app = new MailingApp(shape, (address, html) -> {});
    account = Site.at(app.site.url()).user("alice@example.test", "plain:" + MailingApp.PASSWORD);
    opening = CompletableFuture.supplyAsync(() -> sessions.open(account));
    Invitation invitation = invitations.take();
    assertThat(invitation.site()).contains(Origin.of(app.site.url()));
    Page page = people.onPhone().page();
    page.navigate(invitation.link().reveal());
    shows(page, "#question-site", app.site.url());
    return page;
  }

  private static void shows(Page page, String selector, String text) {
    PlaywrightAssertions.assertThat(page.locator(selector)).containsText(text);
  }

  @Test
  void aSlipCanBeCorrectedAndADoubleTapSendsOnce() throws InterruptedException {
    Page page = asked(Shape.PASSWORD_THEN_CODE);
    shows(page, "#question-note", "We sent a code to a***@example.test.");
    assertThat(page.locator("input:visible").count()).isOne();
    assertThat(page.isVisible("#room")).isFalse();
    Screens.photograph(page, "question-code");

    page.fill("#code", "000000");
    page.dblclick("#question-send");
    shows(page, "#question-state", "did not accept that code");
    Screens.photograph(page, "question-refused");
    String code = app.issued.get(0);
    page.reload();
    page.fill("#code", " " + code.substring(0, 3) + " " + code.substring(3));
    page.press("#code", "Enter");

    shows(page, "#door-title", "The site accepted it");
    assertThat(opening.join().page().innerText("h1")).isEqualTo("Your orders");
    assertThat(app.tried).containsExactly("000000", code);
    assertThat(app.passwords).hasValue(1);
  }

  @Test
  void aNumberToMatchIsShownWhileTheLoginWaits() throws InterruptedException {
    Page page = asked(Shape.PASSWORD_THEN_PUSH);
    shows(page, "#question-number", "47");
    shows(page, "#question-note", "from <b>Shop");
    assertThat(page.locator("input:visible").count()).isZero();
    Screens.photograph(page, "question-approval");

    app.approved = true;

    shows(page, "#door-title", "The site accepted it");
    assertThat(opening.join().page().innerText("h1")).isEqualTo("Your orders");
  }

  @Test
  void aPersonWhoDeclinesIsNotAskedToTakeOver() throws InterruptedException {
    Page page = asked(Shape.CODE_ALONE);

    page.click("#question-decline");

    shows(page, "#door-title", "Declined");
    assertThatThrownBy(opening::join).hasMessageContaining("declined");
    assertThat(app.tried).isEmpty();
  }
}
