package dev.usher.desktop;

/** A button of the mouse. */
public enum MouseButton {
  /** The main button. */
  LEFT(1),
  /** The wheel's button. */
  MIDDLE(2),
  /** The button for menus. */
  RIGHT(3);

  final int x11Number;

  MouseButton(int x11Number) {
    this.x11Number = x11Number;
  }
}
