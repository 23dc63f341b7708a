package dev.usher.tools.internal.page;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Frame;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import dev.usher.secret.internal.Redactor;
import dev.usher.session.internal.redact.MaskedPage;
import dev.usher.tools.internal.outline.AriaNode;
import dev.usher.tools.internal.outline.Outline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Every reading of a tab. Each is masked, and is given out only if the tab's frames are still on
 * allowed origins once it has been taken.
 *
 * @param requireAllowed throws for a URL that the host has not allowed
 */
public record TabReader(
    Page page,
    Redactor redactor,
    SessionMemory memory,
    Consumer<String> requireAllowed,
    Duration limit) {
  private static final PageScript VERBATIM = new PageScript(TabReader.class, "verbatim");
  private static final PageScript ICON = new PageScript(TabReader.class, "icon");
  private static final Pattern NAMELESS =
      Pattern.compile(
          "(?m)^ *(?:button|link|clickable|tab|menuitem)(?: \\[\\w+])* \\[ref=(\\w+)]$");
  private static final int MOST_HINTS = 40;
  private static final int LONGEST_HINT = 80;
  private static final Duration FOR_FIELDS = Duration.ofSeconds(30);

  /** Throws unless the tab and all its frames are on allowed origins. */
  public void checkOrigins() {
    page.frames().forEach(frame -> requireAllowed.accept(frame.url()));
  }

  /** Takes a reading, such as a screenshot. */
  public <T> T masked(Function<MaskedPage, T> reading) {
    // Its steps have limits of their own, except the script that finds the page's fields.
    T read =
        TimeLimit.get(limit.plus(FOR_FIELDS), () -> reading.apply(new MaskedPage(page, redactor)));
    checkOrigins();
    return read;
  }

  /** The snapshot of the page. Taking it makes the ref of every element in it usable. */
  public String snapshot() {
    return masked(MaskedPage::snapshot);
  }

  public String snapshot(Locator part) {
    return masked(masked -> masked.snapshot(part));
  }

  public AriaNode tree() {
    return AriaNode.parse(snapshot());
  }

  public AriaNode tree(Locator part) {
    return AriaNode.parse(snapshot(part));
  }

  /** The snapshot of the page, which later changes are told against. */
  public String snapshotForModel() {
    String snapshot = snapshot();
    try {
      memory.shown(page, ActionWatch.document(page, limit), Outline.of(AriaNode.parse(snapshot)));
    } catch (PlaywrightException betweenDocuments) {
      memory.forget(page);
    }
    return snapshot;
  }

  /** What has changed since the model last saw the tab, in about this many characters at most. */
  public String changes(String document, int size) {
    // A line that has gone may hold what has since turned out to be a secret.
    return redactor.known(memory.changes(page, document, Outline.of(tree()), size));
  }

  /** The controls and headings of a snapshot. One that has no name gets a hint from its markup. */
  public String controls(String snapshot) {
    AtomicInteger left = new AtomicInteger(MOST_HINTS);
    String controls =
        NAMELESS
            .matcher(Outline.controls(AriaNode.parse(snapshot)))
            .replaceAll(
                line ->
                    "$0"
                        + Matcher.quoteReplacement(
                            left.getAndDecrement() > 0 ? hint(line.group(1)) : ""));
    checkOrigins();
    return controls;
  }

  private String hint(String ref) {
    Locator control = MaskedPage.byRef(page, ref);
    try {
      if (TimeLimit.get(limit, control::count) == 0) {
        return "";
      }
      String hint = redactor.text(ICON.on(control, "", limit).asText()).replaceAll("\\s+", " ");
      return hint.isEmpty() || hint.length() > LONGEST_HINT ? "" : " (" + hint + ")";
    } catch (PlaywrightException goneSinceTheSnapshot) {
      return "";
    }
  }

  /** The unmasked text of preformatted blocks, for comparing with masked text and never to show. */
  public List<String> verbatimBlocks() {
    List<String> blocks = new ArrayList<>();
    for (Frame frame : page.frames()) {
      if (frame.parentFrame() == null || frame.url().startsWith("http")) {
        for (JsonNode block : blocksIn(frame)) {
          blocks.add(block.asText());
        }
      }
    }
    return blocks;
  }

  private Iterable<JsonNode> blocksIn(Frame frame) {
    try {
      return VERBATIM.in(frame, limit);
    } catch (PlaywrightException frameIsGone) {
      return List.of();
    }
  }
}
