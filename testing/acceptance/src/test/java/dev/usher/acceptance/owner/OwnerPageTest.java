package dev.usher.acceptance.owner;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import dev.usher.adapters.Adapters;
import dev.usher.examples.demo.DemoSite;
import dev.usher.gateway.Gateway;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.HandoffStatus;
import dev.usher.handoff.Overview;
import dev.usher.handoff.SessionSummary;
import dev.usher.handoff.SessionSummary.State;
import dev.usher.internal.Resources;
import dev.usher.secret.Secret;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.session.internal.driver.install.BrowserFinder;
import dev.usher.store.Store;
import dev.usher.testing.LinkSocket;
import dev.usher.testing.Screens;
import dev.usher.testing.TestPeople;
import dev.usher.testing.TestPerson;
import dev.usher.testing.TestSite;
import dev.usher.testing.UsherCli;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import dev.usher.tools.UsherTools;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The page is served by {@code usher serve}, and the sessions are this process's. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OwnerPageTest {
  private static final String PASSCODE = "correct horse";
  private static final String BRIEF = "Pay for order 1042, at most $40.\nUse the company card.";
  private static final String ASK_FOR_THUMBNAIL =
      """
      async key => JSON.stringify(
        await (await import("./owner/api.js")).call("thumbnails", { [key]: "" }))""";

  private final List<String> pageErrors = new CopyOnWriteArrayList<>();
  private final List<Session> opened = new CopyOnWriteArrayList<>();
  private UsherCli usher;
  private UsherCli.Running serving;
  private String address;
  private Store store;
  private Gateway gateway;
  private HandoffClient handoffs;
  private SessionManager sessions;
  private TestSite site;
  private TestPeople people;
  private TestPerson owner;
  private Page page;

  @BeforeAll
  void start(@TempDir Path folder) {
    PlaywrightAssertions.setDefaultAssertionTimeout(60_000);
    usher = UsherCli.in(folder).env("USHER_OWNER_PASSCODE", PASSCODE);
    serving = usher.start("serve", "--port", "0", "--owner-page");
    address = serving.awaitOut("(?m)^OWNERPAGE=(.+)\\n");
    store = Store.inFolder(usher.home());
    gateway = Gateway.builder().cluster(store).start();
    handoffs = HandoffClient.builder(gateway).store(store).passcode(Secret.of("of links")).build();
    sessions = SessionManager.builder().handoffs(handoffs).build();
    site = new TestSite().page("/", Resources.text(OwnerPageTest.class, "shop.html"));
    people = new TestPeople(BrowserFinder.find(true).orElseThrow());
    owner = people.atDesktop().open(address);
    page = owner.page();
    page.onPageError(pageErrors::add);
    signIn("a wrong one").sees("That passcode is wrong");
    Screens.photograph(page, "owner-sign-in");
    signIn(PASSCODE).sees("No one is waiting");
  }

  @AfterEach
  void clearUp() {
    opened.forEach(Session::close);
    opened.clear();
    page.navigate(address);
    assertThat(pageErrors).isEmpty();
  }

  @AfterAll
  void stop() {
    people.close();
    sessions.close();
    handoffs.close();
    gateway.close();
    site.close();
    store.close();
    serving.close();
  }

  @Test
  void whoeverWaitsComesFirstAndTheOwnerAnswersWithNoLink() {
    open("research");
    Session checkout = open("checkout");
    Handoff handoff = handoffs.takeover(checkout, BRIEF);

    assertThat(page.locator("#waiting h3")).hasText("checkout");
    assertThat(row("checkout")).containsText(BRIEF);
    assertThat(row("checkout")).containsText(site.url());
    assertThat(row("research")).containsText("Agent in control");
    assertThat(row("checkout").locator("img")).isVisible();
    assertThat(row("research").locator("img")).isVisible();
    assertThat(page).hasTitle("(1) Waiting for you · Usher");
    Screens.photograph(page, "owner-overview");

    press(row("checkout"), "Take over");
    owner.sees("You are in control").sees("at most $40");
    assertThat(page.url()).as("the owner's own gateway").startsWith(address.replace("owner", ""));
    owner.button("Hand back").click();

    assertThat(handoff.await().status()).isEqualTo(HandoffStatus.DONE);
    page.reload();
    owner.sees("The agent is in control");
  }

  @Test
  void aPersonsPageHasNoThumbnailAndCanBeForcedBackOrClosed() {
    Session session = open("held");
    Handoff handoff = handoffs.takeover(session, "<img src=x onerror=alert(1)> is text");
    assertThat(row("held").locator(".thumbnail img")).isVisible();
    assertThat(row("held")).containsText("<img src=x onerror=alert(1)> is text");

    try (LinkSocket person = enter(handoff.link().orElseThrow()).takeOver()) {
      assertThat(row("held")).containsText("A person is in control");
      assertThat(row("held").locator("img")).isHidden();
      assertThat(page.evaluate(ASK_FOR_THUMBNAIL, row("held").getAttribute("data-key")))
          .isEqualTo("{}");

      press(row("held"), "Force hand back");
      Screens.photograph(page, "owner-question");
      press(page.locator("dialog"), "Cancel");
      assertThat(handoff.status()).isEqualTo(HandoffStatus.HUMAN);
      press(row("held"), "Force hand back");
      press(page.locator("dialog"), "Force hand back");
      person.await("Finished");
    }
    assertThat(handoff.await().status()).isEqualTo(HandoffStatus.CANCELLED);
    assertThat(session.page().title()).isEqualTo("Checkout");

    assertThat(row("held")).containsText("Agent in control");
    press(row("held"), "Close");
    press(page.locator("dialog"), "Close");
    assertThat(row("held")).hasCount(0);
    assertThatThrownBy(session::page).hasMessageContaining("closed");
  }

  @Test
  void watchingFencesNoOneAndTakingOverUnaskedDoes() {
    Session session = open("busy");

    press(row("busy"), "Watch");
    owner.sees("The agent is in control");
    assertThat(session.page().title()).isEqualTo("Checkout");
    page.goBack();
    press(row("busy"), "Take over");
    owner.sees("You are in control");

    assertThatThrownBy(() -> session.page().title()).hasStackTraceContaining("human_has_control");
  }

  @Test
  void theSameListsAreInJavaAndOnTheCommandLine() {
    open("idle");
    Handoff handoff = handoffs.takeover(open("asking"), "Enter the code");

    assertThat(handoffs.overview().sessions())
        .filteredOn(each -> !each.isDesktop())
        .extracting(SessionSummary::id, SessionSummary::state)
        .containsExactly(tuple("asking", State.WAITING), tuple("idle", State.AGENT));
    assertThat(Overview.read(store, "neighbour").sessions()).isEmpty();
    assertThat(usher.run("sessions").ok().out())
        .containsSubsequence("ID=asking", "STATE=waiting", "ID=idle", "SITE=" + site.url());
    UsherCli.Result waiting = usher.run("handoffs").ok();
    assertThat(waiting.fields())
        .containsEntry("ID", handoff.id())
        .containsEntry("SESSION", "asking")
        .containsEntry("STATUS", "waiting");
    assertThat(waiting.out()).contains("Enter the code").doesNotContain("takeover#");
  }

  @Test
  void noSessionOpensThePageThoughAnotherProcessServesIt() {
    Page agent = open("curious").page();

    assertThatThrownBy(() -> agent.navigate(address)).hasMessageContaining("BLOCKED");
  }

  @Test
  void theModelIsToldThePagesAddressAndNoLink() {
    UsherTools tools = UsherTools.builder(sessions).handoffs(handoffs).build();
    tools.call("chat", "session_open", "{\"url\": \"" + site.url() + "\"}");
    opened.addAll(sessions.sessions("chat"));
    String request =
        "{\"session\": \"%s\", \"instructions\": \"Pay\"}".formatted(opened.get(0).id());

    String told = tools.call("chat", "handoff_request", request).text();

    assertThat(told).contains("\"ownerPage\":\"" + address + "\"").doesNotContain("takeover#");
    assertThat(page.locator("#waiting blockquote")).hasText("Pay");
  }

  @Test
  void aForgottenLoginLeavesTheStore(@TempDir Path folder) throws IOException {
    try (DemoSite shop = DemoSite.start();
        TokenManager tokens = TokenManager.builder().store(store).build()) {
      Account alice = Adapters.load(shop.writeAdapter(folder)).env("staging").user("alice");
      tokens.login(alice);
      Locator login = page.locator("#logins li");
      assertThat(login).containsText("alice at " + shop.url());
      login.scrollIntoViewIfNeeded();
      Screens.photograph(page, "owner-logins");

      press(login, "Forget");
      press(page.locator("dialog"), "Forget");

      owner.sees("No login is saved");
      assertThat(tokens.logins()).isEmpty();
      try (TokenManager next = TokenManager.builder().store(store).build()) {
        next.login(alice);
        next.logout(alice);
      }
      assertThat(shop.logins()).isEqualTo(2);
    }
  }

  @Test
  @Tag("services")
  void aDesktopIsStartedTakenOverAndStopped() {
    Locator desktop = row("Desktop of default");

    press(desktop, "Start");
    assertThat(desktop.locator("img")).isVisible();
    press(desktop, "Take over");
    owner.sees("You are in control");
    page.locator("#screen canvas").waitFor();
    page.goBack();
    assertThat(desktop).containsText("The person has left");
    assertThat(desktop.locator("img")).isHidden();
    press(desktop, "Stop");
    press(page.locator("dialog"), "Stop");

    assertThat(desktop).containsText("Not running");
    assertThat(usher.run("screen", "status").ok().fields()).containsEntry("STATE", "stopped");
  }

  private Session open(String id) {
    Session session =
        sessions.open(URI.create(site.url()), SessionOptions.builder().id(id).build());
    opened.add(session);
    return session;
  }

  private static LinkSocket enter(Secret link) {
    URI url = URI.create(link.reveal());
    return new LinkSocket(link.reveal(), "http://" + url.getAuthority())
        .send(Map.of("type", "hello", "token", url.getFragment(), "passcode", "of links"));
  }

  private TestPerson signIn(String passcode) {
    page.getByLabel("Passcode").fill(passcode);
    owner.button("Sign in").click();
    return owner;
  }

  private Locator row(String name) {
    return page.locator("li:has(h3:text-is('" + name + "'))");
  }

  private static void press(Locator within, String button) {
    within
        .getByRole(AriaRole.BUTTON, new Locator.GetByRoleOptions().setName(button).setExact(true))
        .click();
  }
}
