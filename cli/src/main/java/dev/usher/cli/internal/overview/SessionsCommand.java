package dev.usher.cli.internal.overview;

import dev.usher.cli.internal.Invocation;
import dev.usher.cli.internal.Report;
import dev.usher.cli.internal.Subcommand;
import dev.usher.handoff.Overview;
import dev.usher.handoff.SessionSummary;
import picocli.CommandLine.Command;

/** {@code usher sessions}. */
@Command(name = "sessions", description = "List the live sessions and desktops of every worker.")
public final class SessionsCommand implements Subcommand {
  @Override
  public void run(Invocation usher) {
    Overview overview = Overview.read(usher.store(), usher.tenant());
    usher.printList(
        "sessions",
        overview.sessions().stream().map(SessionsCommand::describe).toList(),
        "No session or desktop is live.");
  }

  private static Report describe(SessionSummary session) {
    return new Report()
        .with("id", session.id())
        .with("state", session.state())
        .and(whereabouts(session))
        .with("since", session.since());
  }

  static Report whereabouts(SessionSummary session) {
    return new Report()
        .with("kind", session.isDesktop() ? "desktop" : "session")
        .with("site", session.site().orElse(null))
        .with("account", session.account().orElse(null))
        .with("owner", session.owner().orElse(null))
        .with("worker", session.worker());
  }
}
