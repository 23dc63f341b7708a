package dev.usher.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import dev.usher.session.Session;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;

/** Test classes as users write them. Only {@link LoggedInTest} runs them. */
final class Samples {
  static final List<Session> OPENED = new CopyOnWriteArrayList<>();

  private Samples() {}

  static Events run(Class<?> sample, Map<String, String> settings) {
    return EngineTestKit.engine("junit-jupiter")
        .selectors(selectClass(sample))
        .configurationParameters(settings)
        .execute()
        .testEvents();
  }

  /** Plays one fork of a build. */
  public static void main(String[] arguments) {
    Events events = run(Fork.class, Map.of("usher.adapter", arguments[0]));
    events.failed().debug();
    System.exit(events.succeeded().count() == 1 ? 0 : 1);
  }

  static class Fork {
    @Test
    void opens(@LoggedIn(user = "bob") Page page) {
      assertThat(page.getByTestId("customer").textContent()).containsIgnoringCase("bob");
    }
  }

  static class Passing {
    private Page prepared;

    @BeforeEach
    void prepare(@LoggedIn(user = "bob") Session session) {
      OPENED.add(session);
      prepared = session.page();
    }

    @Test
    void twoUsers(
        @LoggedIn(env = "staging", user = "alice", path = "/orders") Page alice,
        @LoggedIn(user = "bob") Page bob) {
      assertThat(alice.url()).endsWith("/orders");
      assertThat(alice.getByTestId("customer").textContent()).containsIgnoringCase("alice");
      assertThat(bob).isSameAs(prepared);
    }

    @Test
    void oneUserTwice(
        @LoggedIn(user = "bob") Page first,
        @LoggedIn(user = "bob") BrowserContext context,
        @LoggedIn(user = "bob") Page second) {
      first.evaluate("localStorage.note = 'mine'");
      assertThat(second.evaluate("localStorage.note")).isNull();
      assertThat(context.pages()).containsExactly(first);
    }

    @Test
    void skipped() {
      abort();
    }
  }

  static class Failing {
    @Test
    void wrongHeading(@LoggedIn(user = "bob", path = "/orders") Page page) {
      page.click("#logout");
      page.fill("[name=password]", "typed-in-the-test");
      throw new AssertionError("as planned");
    }
  }

  static class Misused {
    @Test
    void wrongType(@LoggedIn String page) {}

    @Test
    void unknownUser(@LoggedIn(user = "zed") Page page) {}
  }
}
