package dev.usher.tools;

import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.session.Session;
import java.util.List;
import java.util.Optional;

/** Asks a person to take over a session. */
final class HandoffTools {
  private final Sessions sessions;
  private final Asks asks;
  private final HandoffClient people;

  HandoffTools(Sessions sessions, Asks asks, HandoffClient people) {
    this.sessions = sessions;
    this.asks = asks;
    this.people = people;
  }

  List<Tool> tools() {
    return List.of(
        Sessions.tool(
                "handoff_request",
                "Asks a person to take over the page, for a password, code, CAPTCHA, payment or"
                    + " consent. First bring the page to that very step. You cannot use the session"
                    + " until it ends: wait with handoff_status. If the result has a url or"
                    + " ownerPage, give it to the user, and never open it yourself.")
            .required(
                "instructions",
                Tool.Type.TEXT,
                "What the person should do and why, with any limit such as a price.")
            .build(sessions.onSession(this::request)));
  }

  /** The id to wait on for a fenced session, also when the host or a person began the handoff. */
  Optional<String> fencing(ToolCall call) {
    Optional<Handoff> open = sessions.find(call).flatMap(people::findHandoff);
    open.ifPresent(handoff -> asks.follow(call.caller(), handoff));
    return open.map(Handoff::id);
  }

  private ToolResult request(ToolCall call, Session session) {
    return call.handedOff(people.takeover(session, call.text("instructions")));
  }
}
