package dev.usher.desktop.internal;

import static java.util.Map.entry;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns keys as a browser names them, such as {@code Control+ArrowLeft}, into X keysyms. */
final class KeyNames {
  private static final Map<String, String> KEYSYMS =
      Map.ofEntries(
          entry("control", "ctrl"),
          entry("ctrl", "ctrl"),
          entry("shift", "shift"),
          entry("alt", "alt"),
          entry("meta", "super"),
          entry("enter", "Return"),
          entry("tab", "Tab"),
          entry("esc", "Escape"),
          entry("escape", "Escape"),
          entry("space", "space"),
          entry("backspace", "BackSpace"),
          entry("delete", "Delete"),
          entry("arrowleft", "Left"),
          entry("arrowright", "Right"),
          entry("arrowup", "Up"),
          entry("arrowdown", "Down"),
          entry("pageup", "Prior"),
          entry("pagedown", "Next"),
          entry("capslock", "Caps_Lock"),
          entry("contextmenu", "Menu"));

  private KeyNames() {}

  static String toKeysyms(String keys) {
    // A plus that ends the text, or follows the plus that separates, is the key itself.
    return Stream.of(keys.split("(?<=[^+])\\+(?=.)", -1))
        .map(KeyNames::keysym)
        .collect(Collectors.joining("+"));
  }

  /** Only listed names pass: xdotool would take one such as {@code exec} for its next command. */
  private static String keysym(String key) {
    if (key.codePointCount(0, key.length()) == 1) {
      return "U%04X".formatted(key.codePointAt(0));
    }
    String known = KEYSYMS.get(key.toLowerCase(Locale.ROOT));
    if (known == null
        && !key.matches(
            "F\\d{1,2}|Home|End|Insert|Return|Left|Right|Up|Down|Print|(KP|XF86)\\w+")) {
      throw unknown();
    }
    return known == null ? key : known;
  }

  static UsherException unknown() {
    return new UsherException(
        ErrorCode.INVALID_ARGUMENT,
        "That is not a key. Give one such as Enter, F5, a or Control+Shift+t; use type for text.");
  }
}
