package dev.usher.acceptance.takeover;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.FileChooser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.WaitForSelectorState;
import dev.usher.testing.TestPerson;
import java.time.Instant;
import java.util.List;

/** A person's hands, at points of a site's page: in their own browser, or in the live view. */
final class Gestures {
  private final Page page;
  private final boolean touch;
  private final boolean inView;
  private final CDPSession device;

  Gestures(TestPerson person) {
    page = person.page();
    touch = page.evaluate("navigator.maxTouchPoints > 0").equals(true);
    inView = person.picture().count() > 0;
    device = page.context().newCDPSession(page);
  }

  /** Where a point of the site is on the screen, whatever the zoom. */
  private double[] onScreen(double x, double y) {
    if (!inView) {
      return new double[] {x, y};
    }
    BoundingBox box = page.locator("#picture").boundingBox();
    String[] size = page.getAttribute("#picture", "data-viewport").split("x", -1);
    double width = Double.parseDouble(size[0]);
    double scale = Math.min(box.width / width, box.height / Double.parseDouble(size[1]));
    return new double[] {box.x + box.width / 2 + (x - width / 2) * scale, box.y + y * scale};
  }

  Gestures press(double x, double y) {
    double[] at = onScreen(x, y);
    if (touch) {
      page.touchscreen().tap(at[0], at[1]);
    } else {
      page.mouse().click(at[0], at[1]);
    }
    return this;
  }

  /** Input overtakes Playwright's request to hear of a chooser, and a script waits behind it. */
  FileChooser pressForFiles(double x, double y) {
    return page.waitForFileChooser(
        () -> {
          page.evaluate("0");
          press(x, y);
        });
  }

  /** Stamped, so that the taps are as close on a busy machine as on any. */
  void doubleTapScreen(double x, double y) {
    double stamp = Instant.now().toEpochMilli() / 1000.0;
    String event = "{type: %s, timestamp: %s, touchPoints: [%s]}";
    for (double at : List.of(stamp, stamp + 0.15)) {
      send("Input.dispatchTouchEvent", event, "touchStart", at, "{x: " + x + ", y: " + y + "}");
      send("Input.dispatchTouchEvent", event, "touchEnd", at + 0.03, "");
      page.locator("#sheet[hidden]")
          .waitFor(new Locator.WaitForOptions().setState(WaitForSelectorState.ATTACHED));
    }
  }

  /** Moves a finger, or the mouse with its button down, without resting first. */
  Gestures slide(double fromX, double toX, double y) {
    double[] from = onScreen(fromX, y);
    double[] to = onScreen(toX, y);
    if (touch) {
      double middle = (from[0] + to[0]) / 2;
      return fingers(List.of(List.of(from[0]), List.of(middle), List.of(to[0])), from[1]);
    }
    page.mouse().move(from[0], from[1]);
    page.mouse().down();
    page.mouse().move(to[0], to[1], new Mouse.MoveOptions().setSteps(3));
    page.mouse().up();
    return this;
  }

  /** Moves fingers along one line of the screen. Each step has every finger's x. */
  Gestures fingers(List<List<Double>> steps, double y) {
    // All at one stamp, since a finger that seems to have rested first would drag.
    double stamp = Instant.now().toEpochMilli() / 1000.0;
    String type = "touchStart";
    for (List<Double> step : steps) {
      List<String> points = step.stream().map(x -> "{x: " + x + ", y: " + y + "}").toList();
      send(
          "Input.dispatchTouchEvent",
          "{type: %s, timestamp: %s, touchPoints: %s}",
          type,
          stamp,
          points);
      type = "touchMove";
    }
    send("Input.dispatchTouchEvent", "{type: touchEnd, timestamp: %s, touchPoints: []}", stamp);
    return this;
  }

  /** On a phone as Android does: every key is code 229, and the text comes between down and up. */
  Gestures type(String text) {
    if (!touch) {
      page.keyboard().type(text);
      return this;
    }
    String key = "{type: %s, key: Unidentified, windowsVirtualKeyCode: 229}";
    for (char character : text.toCharArray()) {
      send("Input.dispatchKeyEvent", key, "rawKeyDown");
      page.keyboard().insertText(String.valueOf(character));
      send("Input.dispatchKeyEvent", key, "keyUp");
    }
    return this;
  }

  /** Leaves a word unfinished, as a phone's keyboard does until the next space. */
  Gestures compose(String word) {
    send(
        "Input.imeSetComposition",
        "{text: '%s', selectionStart: %d, selectionEnd: %<d}",
        word,
        word.length());
    return this;
  }

  Gestures paste(String text) {
    page.context().grantPermissions(List.of("clipboard-read", "clipboard-write"));
    page.evaluate("text => navigator.clipboard.writeText(text)", text);
    page.keyboard().press("ControlOrMeta+v");
    return this;
  }

  private void send(String method, String lenientJson, Object... values) {
    JsonObject params = JsonParser.parseString(lenientJson.formatted(values)).getAsJsonObject();
    device.send(method, params);
  }
}
