package dev.usher.handoff.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.internal.door.Seat;
import dev.usher.handoff.internal.door.Viewer;
import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.Sight;
import java.time.Duration;
import java.util.UUID;

/** One connection of a viewer who came by a link. */
final class Guest implements Seat {
  final String id = UUID.randomUUID().toString();
  final Link link;
  final Viewer viewer;
  private final Stage stage;

  Guest(Stage stage, Link link, Viewer viewer) {
    this.stage = stage;
    this.link = link;
    this.viewer = viewer;
  }

  @Override
  public void takeOver() {
    attempt(() -> stage.takeOver(this));
  }

  @Override
  public void handBack() {
    attempt(() -> stage.end(this, Ending.HANDED_BACK));
  }

  @Override
  public void decline() {
    attempt(() -> stage.end(this, Ending.DECLINED));
  }

  @Override
  public void send(Input input) {
    stage.audience.send(this, input);
  }

  @Override
  public boolean holds() {
    return stage.audience.isDriver(this);
  }

  @Override
  public void leave() {
    stage.leave(this);
  }

  private void attempt(Runnable change) {
    if (!link.mayControl) {
      return;
    }
    try {
      change.run();
    } catch (UsherException e) {
      // The exception's own message is for the host, and may name its database.
      String notice =
          e.code() == ErrorCode.STORE_UNAVAILABLE
              ? "Usher cannot record that just now, so nothing has changed. Try again shortly."
              : "The session cannot change hands just now (" + e.code() + ").";
      viewer.show(new Sight.Notice(notice), Duration.ZERO);
    }
  }
}
