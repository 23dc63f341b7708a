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
  record Tabs(List<Tab> tabs, String front, boolean scripted, Navigation navigation)
      implements ViewUpdate {}

  /**
   * How the tab in front stands.
   *
   * @param scene differs for each tab, and for each document that it loads
   * @param failure why it shows no page, or empty if it shows one
   */
  record Navigation(
      String scene, boolean canGoBack, boolean canGoForward, boolean loading, String failure) {}

  /** One tab. Its origin is the browser's word, never the page's, and empty if it has none. */
  record Tab(String id, String origin, String title) {}

  /**
   * The visible fields of the tab in front, its frames and open shadow roots, in page order.
   *
   * @param wide whether the page needs a wider viewport than it has
   */
  record Form(List<Field> fields, List<Grip> grips, boolean wide) implements ViewUpdate {
    public static final Form NONE = new Form(List.of(), List.of(), false);
  }

  /** Something that a finger drags, such as a slider: sideways, or in any direction. */
  record Grip(Box box, boolean anyWay) {}

  /**
   * One field.
   *
   * @param id stable while the element lives, and never reused for another element or document
   * @param origin that of the frame which holds the field
   * @param type an input's type, {@code textarea}, {@code select} or {@code select-multiple}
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
      Group group,
      Limits limits,
      Box box) {
    @Override
    public String toString() {
      return "Field[" + id + "]";
    }
  }

  /**
   * The set of radio buttons that a field is one of, and the heading over it. Either may be empty.
   */
  record Group(String id, String label) {}

  /** What a field takes: its most characters, or 0 for any number, and its HTML attributes. */
  record Limits(int length, String min, String max, String step) {}

  /** A rectangle in CSS pixels of the top viewport. */
  record Box(double x, double y, double width, double height) {}

  /** One option of a select, which is named by its index. */
  record Option(String label, String group, boolean selected, boolean disabled) {}

  /**
   * The surface is a bot's desktop, whose pictures are only thumbnails.
   *
   * @param withheld whether a person has it through another client
   */
  record Desktop(String bot, boolean withheld, VncScreen screen) implements ViewUpdate {}

  /**
   * The surface is no page but a login's question: its code, or else an approval on another device.
   *
   * @param note the site's own words, or empty
   * @param number what must be matched on the other device, or empty
   * @param refused whether the site has turned the last code down
   * @param answered whether a code is on its way to the site
   */
  record Question(
      String id,
      String origin,
      String username,
      boolean wantsCode,
      String note,
      String number,
      boolean refused,
      boolean answered)
      implements ViewUpdate {
    public Question withAnswer() {
      return new Question(id, origin, username, wantsCode, note, number, refused, true);
    }
  }

  /** A cloud provider's live view. Its URL controls the browser, so only the holder is sent it. */
  record Embed(String url) implements ViewUpdate {
    @Override
    public String toString() {
      return "Embed";
    }
  }

  /** The page is to go to another link, which takes over. */
  record Moved(String url) implements ViewUpdate {
    @Override
    public String toString() {
      return "Moved";
    }
  }

  /** A sentence for the person, such as that a passkey request was cancelled. */
  record Notice(String text) implements ViewUpdate {}

  /** What the page copied, for the holder's own clipboard. It is sent once, and kept nowhere. */
  record Copied(String text) implements ViewUpdate {
    @Override
    public String toString() {
      return "Copied";
    }
  }

  /** Browser interface that no picture shows. Sent only while the surface is fenced. */
  sealed interface Prompt extends ViewUpdate {}

  /** The last prompt has gone. */
  record NoPrompt() implements Prompt {}

  /** An {@code alert}, {@code confirm}, {@code prompt} or {@code beforeunload}. */
  record Dialog(String id, String kind, String message, String defaultText) implements Prompt {}

  /** The list of a select that the person opened. */
  record Choice(String id, String label, List<Option> options) implements Prompt {}

  /** The calendar, clock or palette of a field. */
  record Picker(String id, Field field) implements Prompt {}

  /** Asks before a reload sends a form again. */
  record Resend(String id) implements Prompt {}

  /** HTTP authentication. {@code refused} says that the last answer was wrong. */
  record SignIn(String id, String origin, boolean refused) implements Prompt {}

  /** A file chooser. */
  record FileChooser(String id, boolean multiple, String accept) implements Prompt {}
}
