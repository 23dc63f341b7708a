package dev.usher.tools;

import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.session.internal.SessionAccess;
import dev.usher.session.internal.login.People;
import dev.usher.token.Account;
import dev.usher.tools.internal.ask.PendingOpen;
import dev.usher.tools.internal.ask.RememberedLogins;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The opens that come with a login: an env's, which may need a person, and a remembered one. */
final class LoggedInOpens {
  private final SessionManager manager;
  private final Sessions sessions;
  private final Asks asks;
  private final People people;
  private final RememberedLogins remembered;
  private final Duration longestWait;

  LoggedInOpens(
      SessionManager manager,
      Sessions sessions,
      Asks asks,
      People people,
      RememberedLogins remembered,
      Duration longestWait) {
    this.manager = manager;
    this.sessions = sessions;
    this.asks = asks;
    this.people = people;
    this.remembered = remembered;
    this.longestWait = longestWait;
  }

  /** The session, or an id to wait on if it is slow or a person needs a link. */
  ToolResult env(ToolCall call, Account account, SessionOptions options) {
    String path = call.optionalText("path").orElse("");
    if (!people.takeRequests()) {
      return ToolResult.json(sessions.arrival(call, manager.open(account, path, options)));
    }
    PendingOpen open =
        new PendingOpen(
            waiter ->
                SessionAccess.get().open(manager, account, path, options, people.telling(waiter)),
            session -> sessions.arrival(call, session));
    return open.begin(longestWait)
        .map(session -> ToolResult.json(sessions.arrival(call, session)))
        .orElseGet(() -> asks.announce(call.caller(), open));
  }

  /** The session, if the caller has a login for that site and wants it. */
  Optional<ToolResult> remembered(ToolCall call, URI url, SessionOptions options) {
    if (call.flag("anonymous")) {
      return Optional.empty();
    }
    return remembered
        .open(call.caller(), url, options)
        .map(session -> ToolResult.json(sessions.arrival(call, session).put("remembered", true)));
  }

  List<String> opening(ToolCall call) {
    return asks.opening(call.caller());
  }

  Stream<String> rememberedOrigins(ToolCall call) {
    return remembered.of(call.caller()).stream()
        .map(site -> site.origins().get(0).toString())
        .distinct();
  }
}
