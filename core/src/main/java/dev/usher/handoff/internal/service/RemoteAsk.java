package dev.usher.handoff.internal.service;

import dev.usher.handoff.SessionSummary.State;
import dev.usher.handoff.internal.control.AskedElsewhere;
import dev.usher.handoff.internal.roster.NodeRequest.Action;
import dev.usher.handoff.internal.roster.OwnerControls;
import dev.usher.handoff.internal.roster.RosterEntry;
import dev.usher.secret.Secret;
import java.util.Objects;
import java.util.Optional;

/** Another node's handoff of a desktop, as that node's roster has it. */
record RemoteAsk(OwnerControls controls, RosterEntry entry) implements AskedElsewhere {
  static Optional<AskedElsewhere> find(OwnerControls controls, String run, String ownNode) {
    return controls.rosters().entries().stream()
        .filter(each -> run.equals(each.run()) && each.handoff() != null)
        .filter(each -> !each.node().equals(ownNode))
        .findAny()
        .map(each -> new RemoteAsk(controls, each));
  }

  @Override
  public boolean isWaiting() {
    return entry.state() == State.WAITING;
  }

  @Override
  public String instructions() {
    return Objects.requireNonNull(entry.brief());
  }

  @Override
  public Secret takeOver() {
    return controls.link(Action.ANSWER, entry.key());
  }

  @Override
  public void decline() {
    controls.act(Action.DECLINE, entry.key(), entry.handoff());
  }
}
