package dev.usher.handoff.internal.view;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * Something a surface shows. Each replaces the last of its kind; the kinds of {@link Prompt} count
 * as one. All text comes from the page and is untrusted.
 */
public sealed interface ViewUpdate {
  /** A JPEG of the tab in front, whose viewport is this many CSS pixels. */
  record Picture(ByteBuffer jpeg, int width, int height) implements ViewUpdate {}

  /**
   * The last picture is still true. A page at rest sends no pictures, so a surface sends this every
   * two seconds while its page answers; without it the picture is marked stale.
   */
  record Pulse() implements ViewUpdate {}

  /**
   * The open tabs.
   *
   * @param front the id of the tab that is shown
   * @param scripted whether the agent has run script of its own in this session
   */
  record Tabs(List<Tab> tabs, String front, boolean scripted) implements ViewUpdate {}

  /** One tab. Its origin is the browser's word, never the page's, and empty if it has none. */
  record Tab(String id, String origin, String title) {}

  /** The visible fields of the tab in front, its frames and open shadow roots, in page order. */
  record Form(List<Field> fields) implements ViewUpdate {}

  /**
   * One field.
   *
   * @param id stable while the element lives, and never reused for another element or document
   * @param origin that of the frame which holds the field
   * @param type an input's type, {@code textarea} or {@code select}
   * @param value empty for a secret; {@code true} or {@code false} for a checkbox or radio button
   * @param secret whether it takes a password, one-time code or card detail
   * @param box where it is in the picture, so that a tap on it can open a phone's keyboard
   */
  record Field(
      String id,
      String origin,
      String label,
      String type,
      String autocomplete,
      String inputMode,
      String value,
      boolean secret,
      List<Option> options,
      Box box) {
    @Override
    public String toString() {
      return "Field[" + id + "]";
    }
  }

  /** A rectangle in CSS pixels of the top viewport. */
  record Box(double x, double y, double width, double height) {}

  /** One option of a select, which is named by its index. */
  record Option(String label, boolean selected, boolean disabled) {}

  /**
   * The surface is a bot's desktop, whose pictures are only thumbnails.
   *
   * @param withheld whether a person has it through another client
   */
  record Desktop(String bot, boolean withheld, VncScreen screen) implements ViewUpdate {}

  /** A cloud provider's live view. Its URL controls the browser, so only the holder is sent it. */
  record Embed(String url) implements ViewUpdate {
    @Override
    public String toString() {
      return "Embed";
    }
  }

  /** A sentence for the person, such as that a passkey request was cancelled. */
  record Notice(String text) implements ViewUpdate {}

  /** Browser interface that no picture shows. Sent only while the surface is fenced. */
  sealed interface Prompt extends ViewUpdate {}

  /** The last prompt has gone. */
  record NoPrompt() implements Prompt {}

  /** An {@code alert}, {@code confirm}, {@code prompt} or {@code beforeunload}. */
  record Dialog(String id, String kind, String message, String defaultText) implements Prompt {}

  /** The list of a select that the person opened. */
  record Choice(String id, String label, List<Option> options) implements Prompt {}

  /** A file chooser. */
  record FileChooser(String id, boolean multiple, String accept) implements Prompt {}
}
