package dev.usher.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import dev.usher.adapters.Adapters;
import dev.usher.examples.demo.DemoSite;
import dev.usher.secret.Secret;
import dev.usher.session.OpenedAhead;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.suite.TestBrowsers;
import dev.usher.token.Account;
import dev.usher.token.CredentialSource;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import dev.usher.token.UserSpec;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriver;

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

  @TestMethodOrder(MethodOrderer.MethodName.class)
  static class Ahead {
    private static final SessionOptions AS_IN_TESTS = SessionOptions.builder().trace().build();
    private static double firstEndedAt;

    @Test
    void first(
        @LoggedIn(user = "bob", ahead = 1) Session session, @LoggedIn SessionManager sessions) {
      OpenedAhead ahead = sessions.openAhead(session.account().orElseThrow(), "", AS_IN_TESTS, 9);
      await().atMost(Duration.ofSeconds(90)).until(() -> ahead.ready() == 1);
      firstEndedAt = System.currentTimeMillis();
    }

    @Test
    void second(@LoggedIn(user = "bob", ahead = 1) Page page) {
      assertThat(((Number) page.evaluate("performance.timeOrigin")).doubleValue())
          .isLessThan(firstEndedAt);
      assertThat(page.getByTestId("customer").textContent()).containsIgnoringCase("bob");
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

  /** Each test has a server of its own, on another port. */
  static class OwnServers {
    @AutoClose final DemoSite shop = DemoSite.start();
    @UseAdapter FrontendAdapter adapter;

    @BeforeEach
    void load(@TempDir Path folder) {
      adapter = Adapters.load(shop.writeAdapter(folder));
    }

    @RepeatedTest(2)
    void field(@LoggedIn(user = "bob") Page page) {
      assertThat(page.url()).startsWith(shop.url());
    }

    @Nested
    class Inner {
      @Test
      void madeUser(@LoggedIn TestBrowsers browsers, @LoggedIn SessionManager sessions) {
        UserSpec made =
            UserSpec.named("made")
                .username("bob")
                .password(CredentialSource.of(Secret.of("Kettle-Whistle-4")));
        Page page = browsers.page(browsers.env().user(made), "/orders");

        assertThat(page.url()).isEqualTo(shop.url() + "/orders");
        assertThat(sessions.sessions())
            .anyMatch(session -> session.account().get().user().equals("made"));
      }
    }
  }

  @UseAdapter(Supplied.Latest.class)
  static class Supplied {
    static final ThreadLocal<Path> FILE = new ThreadLocal<>();
    @AutoClose final DemoSite shop = DemoSite.start();

    static class Latest implements Supplier<FrontendAdapter> {
      @Override
      public FrontendAdapter get() {
        return Adapters.load(FILE.get());
      }
    }

    @BeforeEach
    void write(@TempDir Path folder) {
      FILE.set(shop.writeAdapter(folder));
    }

    @RepeatedTest(2)
    void supplier(@LoggedIn(user = "bob") Account bob, @LoggedIn TokenManager tokens) {
      tokens.login(bob);
      assertThat(shop.logins()).isOne();
    }
  }

  static class Optioned {
    @Test
    void phone(
        @LoggedIn(
                user = "bob",
                device = "Pixel 7",
                colorScheme = "dark",
                locale = "de-DE",
                scale = 2)
            Page page,
        @LoggedIn TokenManager tokens) {
      page.navigate("/orders");
      assertThat(
              page.evaluate(
                  "[screen.width, devicePixelRatio, navigator.language,"
                      + " matchMedia('(prefers-color-scheme: dark)').matches].join()"))
          .isEqualTo("412,2,de-DE,true");
      assertThat(page.url()).isEqualTo(tokens.env("staging").app() + "/orders");
    }
  }

  static class Driven {
    @Test
    void fails(@LoggedIn(user = "bob", path = "/orders") WebDriver bob) {
      throw new AssertionError(bob.findElement(By.cssSelector("[data-testid=customer]")).getText());
    }
  }

  static class Misused {
    @Test
    void wrongType(@LoggedIn String page) {}

    @Test
    void unknownUser(@LoggedIn(user = "zed") Page page) {}
  }
}
