package dev.usher.selenium.internal;

import dev.usher.borrowed.internal.BorrowedBrowser;
import dev.usher.form.internal.LoginBrowser;
import dev.usher.internal.Resources;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openqa.selenium.ElementNotInteractableException;
import org.openqa.selenium.JavascriptExecutor;
import org.openqa.selenium.Keys;
import org.openqa.selenium.NoSuchSessionException;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;

/**
 * A driver's current tab and the popups that it opens, for a form login to work in. Closing this
 * takes the driver back to that tab. Elements are found by script, so no implicit wait applies.
 */
final class DriverPages implements LoginBrowser, AutoCloseable {
  private static final String CHOOSE = Resources.function(DriverPages.class, "choose.page.js");
  private static final String FRAMES = "() => [...document.querySelectorAll('iframe, frame')]";
  private static final int MAX_FRAMES = 12;

  private final WebDriver driver;
  private final BorrowedBrowser tab;
  private final Place home;
  private final Set<String> earlier;
  private @Nullable Place entered;

  DriverPages(WebDriver driver, BorrowedBrowser tab) {
    this.driver = driver;
    this.tab = tab;
    home = new Place(driver.getWindowHandle(), List.of());
    earlier = driver.getWindowHandles();
  }

  /** A tab, and the frame elements that lead to one of its documents. */
  private record Place(String window, List<WebElement> frames) {
    Place child(WebElement frame) {
      return new Place(window, Stream.concat(frames.stream(), Stream.of(frame)).toList());
    }

    Place parent() {
      return new Place(window, frames.subList(0, frames.size() - 1));
    }
  }

  @Override
  public void visit(String url) {
    enter(home);
    tab.visit(url);
  }

  /** Only the newest tab is ever read. */
  @Override
  public List<List<Form>> tabs() {
    String newest =
        driver.getWindowHandles().stream()
            .filter(window -> !earlier.contains(window))
            .reduce(home.window, (older, newer) -> newer);
    List<Place> places = new ArrayList<>(List.of(new Place(newest, List.of())));
    for (int next = 0; next < places.size() && places.size() < MAX_FRAMES; next++) {
      Place parent = places.get(next);
      if (in(parent, () -> script(FRAMES)).orElse(null) instanceof List<?> frames) {
        frames.forEach(frame -> places.add(parent.child((WebElement) frame)));
      }
    }
    return List.of(places.stream().<Form>map(DriverFrame::new).toList());
  }

  @Override
  public void pause(Duration time) {
    tab.pause(time);
  }

  @Override
  public void close() {
    in(home, () -> true);
  }

  /**
   * A page that has moved on may have taken the driver out of its frame, but not out of its tab.
   */
  private void enter(Place place) {
    if (!place.equals(entered) || !place.frames.isEmpty()) {
      entered = null;
      if (!isIn(place.window)) {
        driver.switchTo().window(place.window);
      }
      driver.switchTo().defaultContent();
      place.frames.forEach(driver.switchTo()::frame);
      entered = place;
    }
  }

  /** Switching to a tab, even to the current one, takes the focus from its field in Firefox. */
  private boolean isIn(String window) {
    return attempt(driver::getWindowHandle).filter(window::equals).isPresent();
  }

  private <T> Optional<T> in(Place place, Supplier<@Nullable T> command) {
    return attempt(
        () -> {
          enter(place);
          return command.get();
        });
  }

  /** A driver's message may quote what was typed, so it is dropped. */
  private static <T> Optional<T> attempt(Supplier<@Nullable T> command) {
    try {
      return Optional.ofNullable(command.get());
    } catch (NoSuchSessionException quit) {
      throw quit;
    } catch (WebDriverException betweenDocuments) {
      return Optional.empty();
    }
  }

  private @Nullable Object script(String function, Object... arguments) {
    return ((JavascriptExecutor) driver)
        .executeScript("return (\n" + function + "\n)(...arguments);", arguments);
  }

  private final class DriverFrame implements Form {
    private final Place place;

    DriverFrame(Place place) {
      this.place = place;
    }

    /** No script of a page's can redefine its location. */
    @Override
    public String url() {
      String own = call("() => location.href", "").orElse("");
      return own.startsWith("about:") && !place.frames.isEmpty()
          ? new DriverFrame(place.parent()).url()
          : own;
    }

    @Override
    public Optional<String> call(String function, String argument) {
      return in(place, () -> script(function, argument)).map(Objects::toString);
    }

    @Override
    public Optional<Control> control(String function, String argument) {
      return in(place, () -> script(function, argument))
          .filter(WebElement.class::isInstance)
          .map(element -> new DriverControl(place, (WebElement) element));
    }
  }

  private final class DriverControl implements Control {
    private final Place place;
    private final WebElement element;

    DriverControl(Place place, WebElement element) {
      this.place = place;
      this.element = element;
    }

    @Override
    public void fill(String text) {
      if (in(place, () -> script(CHOOSE, element, text))
          .filter(Boolean.FALSE::equals)
          .isPresent()) {
        type(text);
      }
    }

    @Override
    public void type(String text) {
      act(
          () -> {
            if (!"".equals(element.getDomProperty("value"))) {
              element.clear();
            }
            element.sendKeys(text);
          });
    }

    @Override
    public void click() {
      act(
          () -> {
            try {
              element.click();
            } catch (ElementNotInteractableException covered) {
              script("element => element.click()", element);
            }
          });
    }

    @Override
    public void pressEnter() {
      act(() -> element.sendKeys(Keys.ENTER));
    }

    private void act(Runnable action) {
      in(
          place,
          () -> {
            action.run();
            return true;
          });
    }
  }
}
