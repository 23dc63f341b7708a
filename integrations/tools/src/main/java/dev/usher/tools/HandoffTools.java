package dev.usher.tools;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.UsherException;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffClient;
import dev.usher.handoff.HandoffRequest;
import dev.usher.session.Session;
import dev.usher.tools.internal.ask.LoginConsent;
import dev.usher.tools.internal.ask.RememberedLogins;
import dev.usher.tools.internal.ask.TakeoverAsk;
import java.util.List;
import java.util.Optional;

/** Asks a person to take over a session. */
final class HandoffTools {
  private final Sessions sessions;
  private final Asks asks;
  private final HandoffClient people;
  private final RememberedLogins remembered;

  HandoffTools(Sessions sessions, Asks asks, HandoffClient people, RememberedLogins remembered) {
    this.remembered = remembered;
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
            .optional(
                "remember", Tool.Type.FLAG, "Set it for a login: later sessions then have it.")
            .nonDestructive()
            .build(sessions.onSession(this::request)));
  }

  /** The id to wait on for a fenced session, also when the host or a person began the handoff. */
  Optional<String> fencing(ToolCall call) {
    Optional<Handoff> open = sessions.find(call).flatMap(people::findHandoff);
    open.ifPresent(handoff -> asks.follow(call.caller(), handoff));
    return open.map(Handoff::id);
  }

  private ToolResult request(ToolCall call, Session session) {
    HandoffRequest request = namingCaller(HandoffRequest.of(call.text("instructions")), call);
    Optional<LoginConsent> consent = LoginConsent.of(remembered, session, call.flag("remember"));
    Handoff handoff =
        people.takeover(
            session,
            consent.map(LoginConsent::notice).map(request::withKeepLoginNotice).orElse(request));
    ObjectNode more = ToolJson.object();
    if (call.flag("remember") && consent.isEmpty()) {
      more.put("remembered", false)
          .put("message", "A login made in this session cannot be remembered.");
    }
    return asks.announce(
        call.caller(),
        new TakeoverAsk(handoff, true, consent.map(asked -> asked.follow(handoff)).orElse(null)),
        more);
  }

  /** The outcome then says whose it is, to the host's handler and after a restart. */
  private static HandoffRequest namingCaller(HandoffRequest request, ToolCall call) {
    try {
      return request.withCorrelationId(call.caller());
    } catch (UsherException unfitAsAnId) {
      return request;
    }
  }
}
