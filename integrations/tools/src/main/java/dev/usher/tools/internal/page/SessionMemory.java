package dev.usher.tools.internal.page;

import com.microsoft.playwright.Page;
import dev.usher.tools.internal.files.SessionDownloads;
import dev.usher.tools.internal.outline.Outline;
import dev.usher.tools.internal.outline.OutlineDiff;
import dev.usher.tools.internal.outline.PageSummary;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** What the tools remember of a session between calls. Only the call whose turn it is uses it. */
public final class SessionMemory {
  /** A tab as the model last saw it. */
  private record Seen(String document, String path, Outline outline, Set<String> known) {}

  private final Map<Page, Seen> seen = new HashMap<>();
  private final DialogAnswers dialogs = new DialogAnswers();
  private final SessionDownloads downloads;
  private String lastViewer = "";

  public SessionMemory(SessionDownloads downloads) {
    this.downloads = downloads;
  }

  public DialogAnswers dialogs() {
    return dialogs;
  }

  public SessionDownloads downloads() {
    return downloads;
  }

  /** What the model has not seen of a tab: a diff, or a summary if the document is new to it. */
  String changes(Page tab, String document, Outline now, int size) {
    Seen before = seen.get(tab);
    if (before != null && before.document().equals(document)) {
      remember(tab, document, now, before.known());
      return new OutlineDiff(before.outline(), now).text(size);
    }
    // After a reload or a search, the same lines are the point, and their refs are new.
    boolean elsewhere = before != null && !before.path().equals(path(tab));
    PageSummary summary =
        PageSummary.of(now, before != null && elsewhere ? before.known() : Set.of(), size);
    remember(tab, document, now, summary.known());
    return summary.text();
  }

  /** Notes that the model has been given a snapshot. */
  void shown(Page tab, String document, Outline now) {
    Seen before = seen.get(tab);
    remember(tab, document, now, before == null ? Set.of() : before.known());
  }

  /** Makes the next report on a tab a summary. */
  void forget(Page tab) {
    seen.remove(tab);
  }

  boolean isFirstSight(String viewerDocument) {
    boolean first = !lastViewer.equals(viewerDocument);
    lastViewer = viewerDocument;
    return first;
  }

  private void remember(Page tab, String document, Outline outline, Set<String> known) {
    seen.keySet().removeIf(Page::isClosed);
    seen.put(tab, new Seen(document, path(tab), outline, known));
  }

  private static String path(Page tab) {
    return tab.url().replaceFirst("[?#].*", "");
  }
}
