package dev.usher.session.internal.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.usher.handoff.internal.view.Input;
import dev.usher.internal.Resources;
import dev.usher.secret.Secret;
import dev.usher.session.internal.driver.router.DriverRig;
import dev.usher.testing.TestSite;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Takes a page from an agent that is clicking and typing. A seed fixes what the agent and the
 * person do, and when the takeover comes. {@code scripts/takeovers} runs many more.
 */
class SeededTakeoversTest {
  @RegisterExtension static final DriverRig RIG = new DriverRig();

  private static final int CONTROL = 2;

  private static final List<Consumer<Page>> ACTIONS =
      List.of(
          page -> page.click("#near"),
          page -> page.click("#far"),
          page -> page.dblclick("#near"),
          page -> page.hover("#far"),
          page -> page.click("#box"),
          page -> page.dragAndDrop("#near", "#field"),
          page -> page.fill("#field", "the agent's"),
          page -> page.locator("#field").pressSequentially("the agent's"),
          page -> page.keyboard().down("Shift"),
          page -> page.mouse().down());

  private final BlockingQueue<String> posts = new LinkedBlockingQueue<>();

  /** All that the agent is told: results, events and errors. */
  private final List<String> heard = new CopyOnWriteArrayList<>();

  static IntStream seeds() {
    int first = Integer.getInteger("usher.takeovers.first", 1);
    return IntStream.range(first, first + Integer.getInteger("usher.takeovers", 24));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void noneOfThePersonsInputIsLostAndNoneReachesTheAgent(int seed) throws Exception {
    // Neighbouring seeds would begin alike.
    Random random = new Random(new Random(seed).nextLong());
    ViewingPerson person = stage(random.nextInt(3) * 10);
    Page page = person.agent.page();
    Random agents = new Random(random.nextLong());
    CompletableFuture<Void> working = RIG.start(() -> workUntilFenced(page, agents));
    // The delay is the test's input: it decides which step of which action is cut short.
    Thread.sleep(random.nextInt(300));

    person.surface.fence();
    DriverRig.get(working);
    int presses = 1 + random.nextInt(3);
    String secret = "s" + Long.toString(random.nextLong() >>> 1, 36);
    String note = "Né " + random.nextInt(1000);
    IntStream.range(0, presses).forEach(press -> person.click(20, 20));
    person.click(20, 70);
    enter(person, secret, random);
    person.click(20, 120);
    enter(person, note, random);
    person.click(20, 170);
    look(page);
    String posted = posts.poll(DriverRig.PATIENCE.toSeconds(), TimeUnit.SECONDS);
    boolean clears = random.nextBoolean();
    if (clears) {
      person.click(20, 70);
      person.press("a", 65, CONTROL);
      person.press("Backspace", 8, 0);
    }
    person.reads("0");
    person.surface.unfence();
    page.press("#secret", "ControlOrMeta+z");
    look(page);

    assertThat(posted)
        .as("presses, secret, note, the agent's late events, Shift held")
        .isEqualTo(presses + "|" + secret + "|" + note + "|0|false");
    assertThat(page.inputValue("#secret")).isEqualTo(clears ? "" : "********");
    assertThat(heard).noneMatch(text -> text.contains(secret.substring(0, 6)));
    assertThat(heard).anyMatch(text -> text.contains("human_has_control"));
  }

  private ViewingPerson stage(int busyMillis) {
    RIG.site().page("/race", "<!doctype html>" + Resources.text(getClass(), "race.html"));
    RIG.site()
        .on(
            "/sent",
            exchange -> {
              posts.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
              TestSite.reply(exchange, 200, "text/plain", "");
            });
    DriverRig.Agent agent = RIG.open("");
    agent.page().navigate(RIG.site().url("/race?" + busyMillis));
    agent.page().onConsoleMessage(message -> heard.add(message.text()));
    agent.page().onRequest(request -> heard.add(String.valueOf(request.postData())));
    return ViewingPerson.watching(agent);
  }

  private void workUntilFenced(Page page, Random random) {
    try {
      while (true) {
        ACTIONS.get(random.nextInt(ACTIONS.size())).accept(page);
      }
    } catch (RuntimeException e) {
      assertThat(e).hasStackTraceContaining("human_has_control");
    }
  }

  private static void enter(ViewingPerson person, String text, Random random) {
    switch (random.nextInt(3)) {
      case 0 -> person.type(text);
      case 1 -> person.send(new Input.Text(Secret.of(text)));
      default -> person.send(new Input.Paste(Secret.of(text)));
    }
  }

  private void look(Page page) {
    try {
      heard.add(page.inputValue("#secret"));
      page.consoleMessages().forEach(message -> heard.add(message.text()));
      page.requests().forEach(request -> heard.add(String.valueOf(request.postData())));
    } catch (RuntimeException e) {
      heard.add(e.toString());
    }
  }
}
