package dev.usher.tools.internal.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Keyboard;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.tools.internal.page.PageScript;
import dev.usher.tools.internal.page.Pause;
import dev.usher.tools.internal.page.TimeLimit;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Replaces the text of a code or rich-text editor. Such an editor keeps its text to itself and
 * draws only a part, but each takes a paste and answers a copy.
 */
record EditorInput(ElementHandle editor, Keyboard keyboard, Duration limit) {
  private static final PageScript CLIPBOARD = new PageScript(EditorInput.class, "clipboard");

  /** Whether the editor holds the text afterwards. */
  boolean replace(String text) {
    editor.focus();
    clipboard(Map.of());
    press("ControlOrMeta+a");
    if (text.isEmpty()) {
      press("Delete");
    } else if (!clipboard(Map.of("paste", text)).path("taken").asBoolean()) {
      TimeLimit.run(limit, () -> keyboard.insertText(text));
    }
    boolean holds = Pause.until(limit.dividedBy(5), () -> holds(text));
    // Otherwise the next key would replace it all.
    press("ArrowRight");
    return holds;
  }

  private boolean holds(String text) {
    press("ControlOrMeta+a");
    JsonNode copied = clipboard(Map.of());
    String held = plain(copied.path("text").asText());
    return held.equals(plain(text))
        || (text.isEmpty() && held.isBlank())
        // Rich text has paragraphs, not line breaks, so it has its own idea of blank lines.
        || (copied.path("rich").asBoolean() && filled(held).equals(filled(plain(text))));
  }

  private static String plain(String text) {
    return text.replace("\r\n", "\n").replace('\u00a0', ' ');
  }

  private static List<String> filled(String text) {
    return text.lines().filter(line -> !line.isBlank()).toList();
  }

  /** Keys go wherever the focus is, so none is sent once the editor has lost it. */
  private JsonNode clipboard(Map<String, String> request) {
    JsonNode answer = CLIPBOARD.on(editor, request, limit);
    if (!answer.path("focused").asBoolean()) {
      throw new UsherException(
          ErrorCode.CONFLICT,
          "The editor does not keep the focus. It may be hidden, or behind a dialog. Call"
              + " browser_snapshot.");
    }
    return answer;
  }

  private void press(String key) {
    TimeLimit.run(limit, () -> keyboard.press(key));
  }
}
