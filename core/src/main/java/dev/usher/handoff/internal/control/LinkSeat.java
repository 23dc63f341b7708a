package dev.usher.handoff.internal.control;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.internal.admission.LeaseStatus.Control;
import dev.usher.handoff.internal.admission.Viewer;
import dev.usher.handoff.internal.admission.ViewerSeat;
import dev.usher.handoff.internal.lease.Ending;
import dev.usher.handoff.internal.lease.Lease;
import dev.usher.handoff.internal.lease.ViewerLink;
import dev.usher.handoff.internal.view.Input;
import dev.usher.handoff.internal.view.ViewUpdate;
import java.time.Duration;
import java.util.UUID;

/** One connection of a viewer who came by a link. */
final class LinkSeat implements ViewerSeat {
  final String id = UUID.randomUUID().toString();
  final ViewerLink link;
  final Viewer viewer;
  private final LeaseController controller;

  LinkSeat(LeaseController controller, ViewerLink link, Viewer viewer) {
    this.controller = controller;
    this.link = link;
    this.viewer = viewer;
  }

  @Override
  public void takeOver() {
    attempt(
        () ->
            controller
                .askedElsewhere()
                .map(ask -> new ViewUpdate.Moved(ask.takeOver().reveal()))
                .ifPresentOrElse(
                    moved -> viewer.show(moved, Duration.ZERO), () -> controller.takeOver(this)));
  }

  @Override
  public void handBack() {
    attempt(() -> controller.end(this, Ending.HANDED_BACK));
  }

  @Override
  public void handBackWithLogin() {
    attempt(() -> controller.handBackWithLogin(this));
  }

  @Override
  public void decline() {
    attempt(
        () ->
            controller
                .askedElsewhere()
                .ifPresentOrElse(
                    AskedElsewhere::decline, () -> controller.end(this, Ending.DECLINED)));
  }

  @Override
  public void send(Input input) {
    controller.viewers.send(this, input);
  }

  @Override
  public boolean holds() {
    return controller.viewers.isDriver(this);
  }

  @Override
  public void leave() {
    controller.leave(this);
  }

  /** The lease as this viewer sees it. */
  Control control(Lease lease) {
    boolean asked = controller.askedElsewhere().filter(AskedElsewhere::isWaiting).isPresent();
    return switch (lease.state()) {
      case AGENT -> asked ? Control.WAITING : Control.AGENT;
      case WAITING -> Control.WAITING;
      case HUMAN -> lease.isHeldBy(id) ? Control.YOU : Control.OTHER;
      case INTERRUPTED -> Control.INTERRUPTED;
    };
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
      viewer.show(new ViewUpdate.Notice(notice), Duration.ZERO);
    }
  }
}
