package dev.usher.tools;

import static dev.usher.tools.Tool.Type.FLAG;
import static dev.usher.tools.Tool.Type.INTEGER;
import static dev.usher.tools.Tool.Type.TEXT;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.options.KeyboardModifier;
import com.microsoft.playwright.options.MouseButton;
import com.microsoft.playwright.options.ViewportSize;
import dev.usher.tools.internal.input.Gestures;
import dev.usher.tools.internal.input.Gestures.Point;
import dev.usher.tools.internal.page.ActionWatch.Patience;
import dev.usher.tools.internal.page.TimeLimit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Clicks, hovers, drags and scrolls. */
final class PointerTools {
  private static final String PLACE = "With y, instead of an element.";

  private final Sessions sessions;

  PointerTools(Sessions sessions) {
    this.sessions = sessions;
  }

  List<Tool> tools() {
    return List.of(
        Tab.elementTool(
                "browser_click",
                "Clicks an element, or a point of a screenshot. Like every action, it waits for"
                    + " the page to settle and returns changes (+ new, ~ changed, - gone, or a"
                    + " summary of a new page), so you seldom need a snapshot. A ref lasts as long"
                    + " as its element. A selector is CSS, text=Save or role=link[name=\"Home\"].")
            .optional("double", FLAG, "Click twice.")
            .choice("button", List.of("left", "right", "middle"), "")
            .choices("modifiers", List.of("Alt", "Control", "Meta", "Shift"))
            .optional("x", INTEGER, PLACE)
            .optional("y", INTEGER, "")
            .reportsChanges()
            .build(sessions.onPage(PointerTools::click)),
        Tab.elementTool("browser_hover", "Moves the pointer onto an element, as to open its menu.")
            .reportsChanges()
            .nonDestructive()
            .build(sessions.onPage(PointerTools::hover)),
        Tab.elementTool("browser_drag", "Drags from an element or point to another.")
            .optional("x", INTEGER, PLACE)
            .optional("y", INTEGER, "")
            .optional("toRef", TEXT, "")
            .optional("toSelector", TEXT, "")
            .optional("toX", INTEGER, "")
            .optional("toY", INTEGER, "")
            .reportsChanges()
            .build(sessions.onPage(PointerTools::drag)),
        Tab.elementTool(
                "browser_scroll",
                "Scrolls the page, or the box that an element is in. Use bottom to load more of a"
                    + " list. With no direction, it brings the element into view.")
            .choice("direction", List.of("down", "up", "left", "right", "top", "bottom"), "")
            .reportsChanges()
            .nonDestructive()
            .build(sessions.onPage(PointerTools::scroll)));
  }

  private static ToolResult click(ToolCall call, Tab tab) {
    int count = call.flag("double") ? 2 : 1;
    MouseButton button = MouseButton.valueOf(upper(call.optionalText("button").orElse("left")));
    List<String> keys = call.texts("modifiers");
    Optional<Point> point = point(tab, "x", "y", "ref", "selector");
    if (point.isPresent()) {
      Mouse.ClickOptions options = new Mouse.ClickOptions().setButton(button).setClickCount(count);
      return tab.act(
          () -> TimeLimit.run(tab.timeout(), () -> click(tab.page(), point.get(), keys, options)));
    }
    Locator element = tab.element();
    Locator.ClickOptions options =
        new Locator.ClickOptions()
            .setButton(button)
            .setClickCount(count)
            .setModifiers(keys.stream().map(key -> KeyboardModifier.valueOf(upper(key))).toList())
            .setTimeout(tab.millis());
    return tab.act(() -> element.click(options));
  }

  private static void click(Page page, Point at, List<String> keys, Mouse.ClickOptions options) {
    keys.forEach(page.keyboard()::down);
    try {
      page.mouse().click(at.x(), at.y(), options);
    } finally {
      keys.forEach(page.keyboard()::up);
    }
  }

  private static String upper(String word) {
    return word.toUpperCase(Locale.ROOT);
  }

  private static ToolResult hover(ToolCall call, Tab tab) {
    Locator element = tab.element();
    return tab.act(() -> element.hover(new Locator.HoverOptions().setTimeout(tab.millis())));
  }

  private static ToolResult drag(ToolCall call, Tab tab) {
    Optional<Point> from = point(tab, "x", "y", "ref", "selector");
    Optional<Point> to = point(tab, "toX", "toY", "toRef", "toSelector");
    Optional<Locator> source = tab.named();
    Optional<Locator> target = tab.named(call, "toRef", "toSelector");
    if ((from.isEmpty() && source.isEmpty()) || (to.isEmpty() && target.isEmpty())) {
      throw ToolCall.invalid(
          "Give a start (ref, selector, or x and y) and an end (toRef, toSelector, or toX and toY).");
    }
    Gestures hand = new Gestures(tab.page(), tab.timeout());
    return tab.act(
        () -> {
          // Once the button is down, letting go is a drop, so a hidden target must fail first.
          target.ifPresent(hand::requireVisible);
          hand.drag(
              source.map(hand::grip).or(() -> from).orElseThrow(),
              () -> target.map(hand::middle).or(() -> to).orElseThrow());
        });
  }

  /**
   * The point that a call gives. Some models fill in every argument, so 0, 0 yields to an element.
   */
  private static Optional<Point> point(
      Tab tab, String across, String down, String ref, String selector) {
    ToolCall call = tab.call();
    int x = call.integer(across, 0);
    int y = call.integer(down, 0);
    boolean element = call.optionalText(ref).or(() -> call.optionalText(selector)).isPresent();
    if ((!call.has(across) && !call.has(down)) || (element && x == 0 && y == 0)) {
      return Optional.empty();
    }
    if (element || call.has(across) != call.has(down)) {
      throw ToolCall.invalid(
          "Give \"%s\" and \"%s\" together, in place of an element.".formatted(across, down));
    }
    ViewportSize view = tab.page().viewportSize();
    if (x < 0 || y < 0 || (view != null && (x >= view.width || y >= view.height))) {
      throw ToolCall.invalid(
          "That point is outside the view%s. Scroll first."
              .formatted(view == null ? "" : ", which is " + view.width + " by " + view.height));
    }
    return Optional.of(new Point(x, y));
  }

  private static ToolResult scroll(ToolCall call, Tab tab) {
    Optional<Locator> named = tab.named();
    Gestures hand = new Gestures(tab.page(), tab.timeout());
    if (named.isPresent() && call.optionalText("direction").isEmpty()) {
      return tab.act(() -> hand.middle(named.get()));
    }
    String direction = call.optionalText("direction").orElse("down");
    Locator element = named.orElseGet(() -> tab.page().locator("xpath=/*"));
    ObjectNode result = tab.report(Patience.USUAL, fields -> hand.scroll(element, direction));
    try {
      // By now a list may have grown, or have dropped the element.
      if (!tab.memory().dialogs().isOpen() && tab.finder().exists(element)) {
        hand.position(element, direction).ifPresent(at -> result.put("scrolled", at + "%"));
      }
    } catch (PlaywrightException pageMovedOn) {
      result.remove("scrolled");
    }
    return ToolResult.json(result);
  }
}
