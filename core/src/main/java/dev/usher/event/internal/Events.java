package dev.usher.event.internal;

import dev.usher.event.UsherEvent;
import dev.usher.event.UsherListener;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Delivers events so that a failing listener harms neither the work nor the other listeners. */
public final class Events {
  private static final Logger log = LoggerFactory.getLogger(Events.class);

  private final List<UsherListener> listeners;

  public Events(List<UsherListener> listeners) {
    this.listeners = List.copyOf(listeners);
  }

  public void emit(UsherEvent event) {
    for (UsherListener listener : listeners) {
      try {
        listener.on(event);
      } catch (RuntimeException e) {
        log.warn("A listener failed on {}", event, e);
      }
    }
  }
}
