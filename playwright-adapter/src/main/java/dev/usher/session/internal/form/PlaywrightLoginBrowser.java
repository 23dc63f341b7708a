package dev.usher.session.internal.form;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.form.internal.LoginBrowser;
import dev.usher.form.internal.SecretGuard;
import dev.usher.net.Origin;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A Playwright context, for a login to work in. Closing it leaves the context as it then is. */
public final class PlaywrightLoginBrowser implements LoginBrowser, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(PlaywrightLoginBrowser.class);
  private static final double ACTION_MILLIS = 5000;

  private final BrowserContext context;
  private final Consumer<String> visit;
  private final LoginTraffic traffic;
  private final RequestGate gate;
  private List<Page> strangers = List.of();

  /**
   * @param visit loads a URL in the context's first tab, or throws an {@link UsherException}
   */
  public PlaywrightLoginBrowser(BrowserContext context, Consumer<String> visit) {
    this.context = context;
    this.visit = visit;
    traffic = new LoginTraffic(context);
    gate = new RequestGate(context);
  }

  /** Leaves alone these tabs of the context, which are no part of the login. */
  public PlaywrightLoginBrowser passingOver(List<Page> tabs) {
    strangers = tabs;
    return this;
  }

  @Override
  public void visit(String url) {
    visit.accept(url);
  }

  @Override
  public List<List<Form>> tabs() {
    List<List<Form>> tabs = new ArrayList<>();
    for (Page page : context.pages()) {
      if (strangers.contains(page)) {
        continue;
      }
      // A frame that has not begun to load has no document to ask, and would be waited for.
      tabs.add(
          0,
          page.frames().stream()
              .filter(frame -> frame == page.mainFrame() || !frame.url().isEmpty())
              .<Form>map(PlaywrightFrame::new)
              .toList());
    }
    return tabs;
  }

  @Override
  public void pause(Duration time) {
    List<Page> pages = context.pages();
    if (pages.isEmpty()) {
      throw new UsherException(
          ErrorCode.SESSION_CLOSED,
          "The login's page was closed before it had finished. Try again.");
    }
    quietly(() -> pages.get(0).waitForTimeout((double) time.toMillis()));
  }

  @Override
  public boolean isBusy() {
    return traffic.isBusy();
  }

  @Override
  public void expectAnswer(SecretGuard guard) {
    traffic.expectAnswer(guard);
  }

  @Override
  public int answer() {
    return traffic.answer();
  }

  /** The origins that the pages have sent requests to. */
  public Set<Origin> origins() {
    return traffic.origins();
  }

  @Override
  public void close() {
    quietly(gate::close);
    quietly(traffic::close);
  }

  /** Playwright's message may quote what was typed, so only its kind is logged. */
  private static void quietly(Runnable action) {
    try {
      action.run();
    } catch (PlaywrightException e) {
      LOG.debug("An action on a login page failed with {}", e.getClass().getSimpleName());
    }
  }

  private final class PlaywrightFrame implements Form {
    private final com.microsoft.playwright.Frame frame;

    PlaywrightFrame(com.microsoft.playwright.Frame frame) {
      this.frame = frame;
    }

    @Override
    public String url() {
      com.microsoft.playwright.Frame at = frame;
      while (at.url().startsWith("about:") && at.parentFrame() != null) {
        at = at.parentFrame();
      }
      return at.url();
    }

    @Override
    public Optional<String> call(String function, String argument) {
      try {
        return Optional.ofNullable(frame.evaluate(function, argument)).map(String::valueOf);
      } catch (PlaywrightException betweenDocuments) {
        return Optional.empty();
      }
    }

    @Override
    public Optional<Control> control(String function, String argument) {
      try {
        return Optional.ofNullable(frame.evaluateHandle(function, argument).asElement())
            .map(PlaywrightControl::new);
      } catch (PlaywrightException betweenDocuments) {
        return Optional.empty();
      }
    }

    @Override
    public void guard(SecretGuard guard) {
      gate.watch(frame, guard);
    }
  }

  private record PlaywrightControl(ElementHandle element) implements Control {
    @Override
    public void fill(String text) {
      quietly(
          () -> {
            try {
              element.fill(
                  text, new ElementHandle.FillOptions().setForce(true).setTimeout(ACTION_MILLIS));
            } catch (PlaywrightException noField) {
              element.selectOption(
                  text, new ElementHandle.SelectOptionOptions().setTimeout(ACTION_MILLIS));
              return;
            }
            // Some forms enable their button only when a key comes up.
            press("End");
          });
    }

    @Override
    @SuppressWarnings("deprecation") // Its successor is a locator's, which outlives the document.
    public void type(String text) {
      quietly(
          () -> {
            element.focus();
            if (!element.inputValue().isEmpty()) {
              element.fill("", new ElementHandle.FillOptions().setTimeout(ACTION_MILLIS));
            }
            element.type(text, new ElementHandle.TypeOptions().setTimeout(ACTION_MILLIS));
          });
    }

    @Override
    @SuppressWarnings("deprecation") // It still decides whether a click waits for a navigation.
    public void click() {
      quietly(
          () ->
              element.click(
                  new ElementHandle.ClickOptions()
                      .setForce(true)
                      .setNoWaitAfter(true)
                      .setTimeout(ACTION_MILLIS)));
    }

    @Override
    public void pressEnter() {
      quietly(() -> press("Enter"));
    }

    @SuppressWarnings("deprecation") // As for a click.
    private void press(String key) {
      element.press(
          key, new ElementHandle.PressOptions().setNoWaitAfter(true).setTimeout(ACTION_MILLIS));
    }
  }
}
