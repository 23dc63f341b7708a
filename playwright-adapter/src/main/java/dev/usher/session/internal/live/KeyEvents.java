package dev.usher.session.internal.live;

import com.google.gson.JsonObject;
import dev.usher.handoff.internal.view.Input;
import dev.usher.session.internal.driver.router.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Turns a person's key into the browser's key event. */
final class KeyEvents {
  private static final int ALT = 1;
  private static final int CONTROL_OR_META = 2 | 4;
  private static final int SHIFT = 8;

  /** Editing goes by key code, which a phone's keyboard does not give. */
  private static final Map<String, Integer> CODES =
      Map.ofEntries(
          Map.entry("Backspace", 8),
          Map.entry("Tab", 9),
          Map.entry("Enter", 13),
          Map.entry("Escape", 27),
          Map.entry(" ", 32),
          Map.entry("End", 35),
          Map.entry("Home", 36),
          Map.entry("ArrowLeft", 37),
          Map.entry("ArrowUp", 38),
          Map.entry("ArrowRight", 39),
          Map.entry("ArrowDown", 40),
          Map.entry("Delete", 46));

  private KeyEvents() {}

  /**
   * Whether a key would use the browser's clipboard, which every session shares. A person's paste
   * arrives as text instead, and their copy goes to their own device.
   */
  static boolean usesClipboard(Input.Key key) {
    boolean shortcut = (key.modifiers() & CONTROL_OR_META) != 0;
    boolean shift = (key.modifiers() & SHIFT) != 0;
    return switch (key.key()) {
      case "Insert" -> shortcut || shift;
      case "Delete" -> shift && !shortcut;
      // By key code as well, since other alphabets have other letters on these keys.
      default ->
          shortcut
              && (key.key().matches("(?i)[cvx]")
                  || List.of('C', 'V', 'X').contains((char) key.keyCode()));
    };
  }

  /** {@code copy} or {@code cut}, for a key that does one. */
  static Optional<String> copying(Input.Key key) {
    boolean cuts = key.key().matches("(?i)x|Delete") || key.keyCode() == 'X';
    boolean pastes =
        key.key().equalsIgnoreCase("v")
            || key.keyCode() == 'V'
            || (key.key().equals("Insert") && (key.modifiers() & SHIFT) != 0);
    return key.action() == Input.Action.DOWN && usesClipboard(key) && !pastes
        ? Optional.of(cuts ? "cut" : "copy")
        : Optional.empty();
  }

  /** The parameters of {@code Input.dispatchKeyEvent}. */
  static JsonObject event(Input.Key key) {
    boolean down = key.action() == Input.Action.DOWN;
    boolean shortcut = (key.modifiers() & CONTROL_OR_META) != 0;
    boolean character = !shortcut && key.key().codePointCount(0, key.key().length()) == 1;
    String text = character ? key.key() : key.key().equals("Enter") ? "\r" : "";
    return Json.object(
        "type", !down ? "keyUp" : text.isEmpty() ? "rawKeyDown" : "keyDown",
        "key", key.key(),
        "code", key.code(),
        "windowsVirtualKeyCode", key.keyCode() != 0 ? key.keyCode() : codeOf(key.key()),
        // A Mac types "@" and the like with Option, which elsewhere would make it a menu key.
        "modifiers", character ? key.modifiers() & ~ALT : key.modifiers(),
        "text", down ? text : "",
        "commands", down && shortcut ? command(key) : List.of());
  }

  private static int codeOf(String key) {
    return key.matches("[0-9A-Za-z]")
        ? Character.toUpperCase(key.charAt(0))
        : CODES.getOrDefault(key, 0);
  }

  /** Named outright, because the person's system and the browser's may differ on Meta. */
  private static List<String> command(Input.Key key) {
    return switch (key.key().toLowerCase(Locale.ROOT)) {
      case "a" -> List.of("selectAll");
      case "y" -> List.of("redo");
      case "z" -> List.of((key.modifiers() & SHIFT) == 0 ? "undo" : "redo");
      default -> List.of();
    };
  }
}
