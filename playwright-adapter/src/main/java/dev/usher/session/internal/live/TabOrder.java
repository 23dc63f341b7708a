package dev.usher.session.internal.live;

import dev.usher.session.internal.protocol.BrowserHandle;
import dev.usher.session.internal.protocol.PageHandle;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/**
 * Which tab is in front for a person: a popup when it opens, and the tab before it when it closes.
 */
final class TabOrder {
  private final BrowserHandle control;

  /** Most recently shown first. */
  private final Deque<PageHandle> shown = new ArrayDeque<>();

  TabOrder(BrowserHandle control) {
    this.control = control;
  }

  synchronized Optional<PageHandle> front() {
    shown.removeIf(page -> !page.isAlive());
    return Optional.ofNullable(shown.peek()).or(() -> control.pages().stream().findFirst());
  }

  synchronized void show(PageHandle page) {
    shown.remove(page);
    shown.push(page);
    page.bringToFront();
  }

  Optional<PageHandle> find(String id) {
    return control.pages().stream().filter(page -> page.id().equals(id)).findAny();
  }
}
