package dev.usher.session.internal.driver.launch;

import com.google.gson.JsonPrimitive;
import com.microsoft.playwright.Page;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.internal.Resources;
import dev.usher.session.internal.concurrent.Futures;
import dev.usher.session.internal.driver.install.PlaywrightInternals;
import dev.usher.session.internal.driver.router.Cdp;
import dev.usher.session.internal.driver.router.SessionConnection;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tries the router and the fence on a Playwright that Usher has not been tested with. */
final class SelfTest {
  private static final Logger LOG = LoggerFactory.getLogger(SelfTest.class);
  private static final String PERSON = Resources.text(SelfTest.class, "self-test.page.js");
  private static final Duration STEP = Duration.ofSeconds(30);
  private static final String TYPED = "typed by a person";

  private final SessionConnection agent;
  private final Page page;
  private final List<String> heard = new CopyOnWriteArrayList<>();

  private SelfTest(SessionConnection connection) {
    agent = connection;
    page = connection.browser().newContext().newPage();
    page.onConsoleMessage(message -> heard.add(message.text()));
  }

  /**
   * Runs both tests, and logs one warning.
   *
   * @return why no person may take over, unless the fence held
   * @throws UsherException {@code invalid_config} if sessions do not work
   */
  static Optional<String> run(String version, Supplier<SessionConnection> connections) {
    Optional<String> broken;
    try (SessionConnection one = connections.get();
        SessionConnection other = connections.get()) {
      SelfTest first = bounded(() -> new SelfTest(one));
      bounded(() -> first.keepsApartFrom(new SelfTest(other)));
      broken = first.fenceFault();
    } catch (RuntimeException | LinkageError e) {
      if (e instanceof UsherException own && own.code() == ErrorCode.INTERRUPTED) {
        throw own;
      }
      throw PlaywrightInternals.unsupported(version + " failed its self-test (" + gist(e) + ")", e);
    }
    LOG.warn(
        "Usher has not been tested with Playwright {}. {}",
        version,
        broken
            .map(fault -> "Sessions passed a self-test, but takeovers are refused: " + fault + ".")
            .orElse("It passed a self-test of sessions and the fence."));
    return broken.map(
        fault ->
            "on Playwright %s the fence failed its self-test (%s). Use Playwright %s"
                .formatted(version, fault, PlaywrightInternals.NEWEST));
  }

  private boolean keepsApartFrom(SelfTest other) {
    page.evaluate("console.log('one')");
    other.page.evaluate("console.log('other')");
    check("42".equals(page.evaluate("String(6 * 7)")), "a call got the wrong answer");
    check(heard.equals(List.of("one")), "a session did not get exactly its own events");
    check(other.heard.equals(List.of("other")), "a session did not get exactly its own events");
    check(agent.browser().contexts().size() == 1, "a session saw another's context");
    check(agent.control().pages().size() == 1, "Usher lost track of a page");
    other.agent.close();
    check("42".equals(page.evaluate("String(6 * 7)")), "closing one session harmed another");
    return true;
  }

  private Optional<String> fenceFault() {
    try {
      tryFence();
      return Optional.empty();
    } catch (RuntimeException | LinkageError e) {
      if (e instanceof UsherException own && own.code() == ErrorCode.INTERRUPTED) {
        throw own;
      }
      return Optional.of(gist(e));
    }
  }

  /** The agent waits to click a button. Behind the fence the button appears, and the page logs. */
  private void tryFence() {
    Cdp tab = await(agent.control().cdp(agent.control().objectOf(page)));
    CompletableFuture<Void> waiting = new CompletableFuture<>();
    page.onConsoleMessage(message -> waiting.complete(null));
    // The agent hears this only once it is inside its click, which is its next call.
    await(tab.evaluate("text => console.log(text)", new JsonPrimitive("waiting")));
    CompletableFuture<Boolean> click =
        CompletableFuture.supplyAsync(
            () -> isRefused(() -> page.click("button")), Futures.CALLBACKS);
    await(waiting);

    agent.fence().raise();
    check(await(click), "a waiting click was not refused");
    check(bounded(() -> isRefused(page::title)), "the agent could read the page");
    boolean clicked = await(tab.evaluate(PERSON, new JsonPrimitive(TYPED))).getAsBoolean();
    check(!clicked, "a stopped click still landed");
    agent.fence().lower();

    boolean kept =
        bounded(() -> page.consoleMessages().stream().anyMatch(each -> each.text().equals(TYPED)));
    check(!kept && !heard.contains(TYPED), "the agent learned what happened behind it");
  }

  private static boolean isRefused(Runnable call) {
    try {
      call.run();
      return false;
    } catch (UsherException e) {
      return e.code() == ErrorCode.HUMAN_HAS_CONTROL;
    }
  }

  /** A protocol that has changed may leave a call unanswered for good. */
  private static <T> T bounded(Supplier<T> calls) {
    return await(CompletableFuture.supplyAsync(calls, Futures.CALLBACKS));
  }

  private static <T> T await(CompletableFuture<T> step) {
    return Futures.await(step, STEP, "testing this version of Playwright");
  }

  private static void check(boolean holds, String fault) {
    if (!holds) {
      throw new UsherException(ErrorCode.UNEXPECTED_RESPONSE, fault);
    }
  }

  private static String gist(Throwable failure) {
    return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
  }
}
