package dev.usher.cli.internal.serve;

import dev.usher.cli.internal.Invocation;
import dev.usher.desktop.Desktop;
import dev.usher.desktop.DesktopStatus;
import dev.usher.desktop.internal.host.Lifecycle;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.internal.lease.BackgroundTasks;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Lists each bot that has a profile on this machine, so that the owner can start its desktop. */
final class LocalBots implements AutoCloseable {
  private static final Duration PACE = Duration.ofSeconds(5);

  private final Map<String, Desktop> listed = new HashMap<>();
  private final BackgroundTasks tasks = new BackgroundTasks();
  private final Invocation usher;
  private final HandoffClient people;

  LocalBots(Invocation usher, HandoffClient people) {
    this.usher = usher;
    this.people = people;
    if (desktop("default").status().state() != DesktopStatus.State.UNAVAILABLE) {
      list("default");
      listKnown();
      tasks.every(PACE, this::listKnown);
    }
  }

  private void listKnown() {
    Lifecycle.bots(Lifecycle.standardRoot(), usher.tenant()).forEach(this::list);
  }

  private synchronized void list(String bot) {
    people.announce(listed.computeIfAbsent(bot, this::desktop));
  }

  private Desktop desktop(String bot) {
    return Desktop.builder(bot).store(usher.store()).tenant(usher.tenant()).build();
  }

  /** Ends the desktops that were started from the page. */
  @Override
  public void close() {
    tasks.close();
    synchronized (this) {
      listed.values().forEach(Desktop::close);
    }
  }
}
