package dev.usher.session.internal.live;

import com.google.gson.JsonObject;
import dev.usher.session.internal.driver.router.ControlChannel;
import dev.usher.session.internal.driver.router.RemoteObject;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/**
 * Which tab is in front for a person: a popup when it opens, and the tab before it when it closes.
 */
final class TabOrder {
  private final ControlChannel control;

  /** Most recently shown first. */
  private final Deque<RemoteObject> shown = new ArrayDeque<>();

  TabOrder(ControlChannel control) {
    this.control = control;
  }

  synchronized Optional<RemoteObject> front() {
    shown.removeIf(page -> !page.isAlive());
    return Optional.ofNullable(shown.peek()).or(() -> control.pages().stream().findFirst());
  }

  synchronized void show(RemoteObject page) {
    shown.remove(page);
    shown.push(page);
    page.tell("bringToFront", new JsonObject());
  }

  Optional<RemoteObject> find(String id) {
    return control.pages().stream().filter(page -> page.guid().equals(id)).findAny();
  }
}
