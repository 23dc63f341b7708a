package dev.usher.tools.internal.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.tools.internal.page.PageScript;
import dev.usher.tools.internal.page.TimeLimit;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Supplier;

/** Drags and scrolls in one tab. */
public record Gestures(Page page, Duration limit) {
  private static final PageScript SCROLL = new PageScript(Gestures.class, "scroll");
  private static final int DRAG_STEPS = 8;
  private static final int WHEEL_PIXELS = 400;

  /** A place in the viewport, in CSS pixels. */
  public record Point(double x, double y) {}

  private double millis() {
    return (double) limit.toMillis();
  }

  public void requireVisible(Locator element) {
    element.waitFor(new Locator.WaitForOptions().setTimeout(millis()));
  }

  /** Where to take hold of an element, which must not be covered. */
  public Point grip(Locator element) {
    element.hover(new Locator.HoverOptions().setTimeout(millis()));
    return middle(element);
  }

  /** The middle of an element, once it is in view. */
  public Point middle(Locator element) {
    element.scrollIntoViewIfNeeded(
        new Locator.ScrollIntoViewIfNeededOptions().setTimeout(millis()));
    BoundingBox box = element.boundingBox(new Locator.BoundingBoxOptions().setTimeout(millis()));
    if (box == null) {
      throw new UsherException(ErrorCode.NOT_FOUND, "That element is hidden.");
    }
    return new Point(box.x + box.width / 2, box.y + box.height / 2);
  }

  /**
   * Drags as a hand does, in small moves: many pages begin a drag only after the first, and pick a
   * target only after the second. The end is asked for once the button is down, as it may scroll.
   */
  public void drag(Point from, Supplier<Point> end) {
    Mouse mouse = page.mouse();
    TimeLimit.run(
        limit,
        () -> {
          mouse.move(from.x(), from.y());
          mouse.down();
          mouse.move(from.x() + 3, from.y() + 3, new Mouse.MoveOptions().setSteps(2));
        });
    Point to;
    try {
      to = end.get();
    } catch (RuntimeException e) {
      TimeLimit.run(limit, mouse::up);
      throw e;
    }
    TimeLimit.run(
        limit,
        () -> {
          mouse.move(to.x(), to.y(), new Mouse.MoveOptions().setSteps(DRAG_STEPS));
          mouse.move(to.x(), to.y());
          mouse.up();
        });
  }

  /** Scrolls the box that an element is in. Where none scrolls, as on a map, it turns the wheel. */
  public void scroll(Locator element, String direction) {
    if (position(element, direction, true).isEmpty()) {
      BoundingBox box = element.boundingBox(new Locator.BoundingBoxOptions().setTimeout(millis()));
      int by = direction.matches("up|top|left") ? -WHEEL_PIXELS : WHEEL_PIXELS;
      boolean across = direction.matches("left|right");
      TimeLimit.run(
          limit,
          () -> {
            if (box != null) {
              page.mouse().move(box.x + box.width / 2, box.y + box.height / 2);
            }
            page.mouse().wheel(across ? by : 0, across ? 0 : by);
          });
    }
  }

  /** How far that box is scrolled, in percent. Empty if none scrolls. */
  public OptionalInt position(Locator element, String direction) {
    return position(element, direction, false);
  }

  private OptionalInt position(Locator element, String direction, boolean move) {
    JsonNode percent = SCROLL.on(element, Map.of("direction", direction, "move", move), limit);
    return percent.isNumber() ? OptionalInt.of(percent.asInt()) : OptionalInt.empty();
  }
}
