package dev.usher.session.internal.redact;

import com.microsoft.playwright.Frame;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import dev.usher.internal.Resources;
import dev.usher.secret.Secret;
import dev.usher.secret.internal.SecretNames;
import dev.usher.session.internal.driver.router.OwnScripts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A field that holds something, found in the DOM. An aria snapshot leaves out some that a
 * screenshot shows, such as those that are inert or hidden from screen readers.
 *
 * @param index its place among its frame's fields
 * @param secretByKind whether it takes a password, code or card
 */
record FilledField(Frame frame, int index, boolean secretByKind, boolean choice, Secret value) {
  private static final String FIELDS =
      "input:not([type=hidden i], [type=checkbox i], [type=radio i]), textarea, select";
  private static final String DESCRIBE =
      OwnScripts.trust(Resources.text(FilledField.class, "filled.page.js"));

  /** Those of every frame and open shadow root. A frame that is between documents has none. */
  static List<FilledField> in(Page page) {
    List<FilledField> found = new ArrayList<>();
    for (Frame frame : page.frames()) {
      // In a lazy frame that has not begun to load, a script would wait for ever.
      if (!frame.url().isEmpty()) {
        described(frame).forEach(field -> found.add(of(frame, (Map<?, ?>) field)));
      }
    }
    return found;
  }

  private static List<?> described(Frame frame) {
    try {
      return frame.locator(FIELDS).evaluateAll(DESCRIBE) instanceof List<?> found
          ? found
          : List.of();
    } catch (PlaywrightException documentIsGone) {
      return List.of();
    }
  }

  private static FilledField of(Frame frame, Map<?, ?> described) {
    Map<String, String> facts = new HashMap<>();
    described.forEach((name, value) -> facts.put(String.valueOf(name), String.valueOf(value)));
    return new FilledField(
        frame,
        Integer.parseInt(facts.getOrDefault("index", "")),
        SecretNames.isSecretField(facts),
        facts.getOrDefault("type", "").startsWith("select"),
        Secret.of(facts.getOrDefault("value", "")));
  }

  Locator element() {
    return frame.locator(FIELDS).nth(index);
  }

  /** Every field of the page, filled or not. */
  static List<Locator> everyField(Page page) {
    return page.frames().stream()
        .filter(frame -> !frame.url().isEmpty())
        .map(frame -> frame.locator(FIELDS))
        .toList();
  }
}
