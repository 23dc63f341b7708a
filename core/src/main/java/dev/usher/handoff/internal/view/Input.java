package dev.usher.handoff.internal.view;

import dev.usher.secret.Secret;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * What a person does. The gateway has checked sizes and ranges. Positions are CSS pixels of the top
 * viewport; {@code modifiers} is a sum of Alt 1, Control 2, Meta 4 and Shift 8. An input that names
 * a tab, prompt or field that has gone does nothing. A tap arrives as a click, a swipe as a wheel.
 */
public sealed interface Input {
  /** What a pointer or key does. A key never moves. */
  enum Action {
    MOVE,
    DOWN,
    UP
  }

  /** The mouse. {@code button} is 0 for left, 1 for middle and 2 for right, as in the DOM. */
  record Pointer(Action action, double x, double y, int button, int clicks, int modifiers)
      implements Input {}

  /** A scroll by some pixels. */
  record Wheel(double x, double y, double deltaX, double deltaY) implements Input {}

  /**
   * A key, with the DOM's {@code key}, {@code code} and {@code keyCode}. One whose {@code key} is a
   * single character types it, unless Control or Meta is held. A phone may give an empty code and a
   * key code of 0.
   */
  record Key(Action action, String key, String code, int keyCode, int modifiers) implements Input {
    @Override
    public String toString() {
      return "Key[" + action + "]";
    }
  }

  /** Text that was composed, or typed on a phone's keyboard. */
  record Text(Secret text) implements Input {}

  /** Text from the clipboard of the person's own device. */
  record Paste(Secret text) implements Input {}

  /** An input, and the {@link ViewUpdate.Navigation#scene} that the person had in front of them. */
  record Aimed(String scene, Input input) implements Input {}

  /** The size of the holder's screen, for every tab until the fence is lifted. */
  record Resize(int width, int height, double scale) implements Input {}

  /** A message for a {@link VncScreen}, which {@code deliver} writes without blocking. */
  record Relayed(Runnable deliver) implements Input {}

  /** Brings a tab to the front. */
  record ShowTab(String id) implements Input {}

  /** Closes a tab, unless it is the last. */
  record CloseTab(String id) implements Input {}

  /** Goes back in the front tab's history. */
  record Back() implements Input {}

  /** Goes forward in the front tab's history. */
  record Forward() implements Input {}

  /** Asks for a {@link ViewUpdate.Picker} for the field that has the focus, if it has one. */
  record OpenPicker() implements Input {}

  /** The answer to the {@link ViewUpdate.Prompt} with this id. */
  sealed interface Reply extends Input {
    String id();
  }

  /** Answers a {@link ViewUpdate.SignIn}. */
  record SignIn(String id, Secret username, Secret password) implements Reply {}

  /** Reloads the front tab, after asking if that would send a form again. */
  record Reload() implements Input {}

  /** Answers a dialog, a picker or a question about resending, or dismisses a sign-in. */
  record Answer(String id, boolean accept, Secret text) implements Reply {}

  /** Answers a {@link ViewUpdate.Choice}; an index of -1 dismisses it. */
  record Choose(String id, int index) implements Reply {}

  /** Answers a {@link ViewUpdate.FileChooser}; no files dismisses it. */
  record Upload(String id, List<File> files) implements Reply {}

  /** A file from the person's device. Its name has no folder. */
  record File(String name, String mimeType, ByteBuffer content) {}

  /** Sets fields of the {@link ViewUpdate.Form} in order, and leaves the focus in the last. */
  record Fill(List<Entry> entries) implements Input {}

  /**
   * A field's new value: text, options' indexes with commas between, or {@code true} or {@code
   * false}.
   */
  record Entry(String id, Secret value) {}
}
