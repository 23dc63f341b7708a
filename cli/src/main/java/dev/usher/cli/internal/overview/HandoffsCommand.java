package dev.usher.cli.internal.overview;

import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.handoff.HandoffSummary;
import dev.usher.handoff.Overview;
import picocli.CommandLine.Command;

/** {@code usher handoffs}. It prints no link, so an agent may run it. */
@Command(name = "handoffs", description = "List who is waiting for a person, on every worker.")
public final class HandoffsCommand implements Subcommand {
  @Override
  public void run(Invocation usher) {
    Overview overview = Overview.read(usher.store(), usher.tenant());
    usher.printList(
        "handoffs",
        overview.handoffs().stream().map(HandoffsCommand::describe).toList(),
        "No one is waiting for a person.");
  }

  private static Report describe(HandoffSummary handoff) {
    return new Report()
        .with("id", handoff.id())
        .with("status", handoff.status())
        .with("instructions", handoff.instructions())
        .with("expiresAt", handoff.expiresAt())
        .with("session", handoff.session().id())
        .and(SessionsCommand.whereabouts(handoff.session()));
  }
}
