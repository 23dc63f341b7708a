package dev.usher.tools;

import static dev.usher.tools.Tool.Type.FLAG;
import static dev.usher.tools.Tool.Type.TEXT;
import static dev.usher.tools.Tool.Type.TEXT_LIST;

import dev.usher.net.Origin;
import dev.usher.session.Session;
import dev.usher.share.LoginAsk;
import dev.usher.share.LoginRequest;
import dev.usher.share.ShareClient;
import dev.usher.tools.internal.ask.RememberedLogins;
import dev.usher.tools.internal.ask.SharedLoginAsk;
import java.util.List;
import okhttp3.HttpUrl;

/** Asks a person to log in in their own browser, and to share that login. */
final class LoginTools {
  private static final int LONGEST_LABEL = 500;

  private final Sessions sessions;
  private final Asks asks;
  private final ShareClient share;
  private final Reach reach;
  private final RememberedLogins remembered;

  LoginTools(
      Sessions sessions, Asks asks, ShareClient share, Reach reach, RememberedLogins remembered) {
    this.remembered = remembered;
    this.sessions = sessions;
    this.asks = asks;
    this.share = share;
    this.reach = reach;
  }

  List<Tool> tools() {
    return List.of(
        Sessions.tool(
                "login_request",
                "Asks the user to log in to a site in their own paired browser and share that"
                    + " login. It suits passkeys, single sign-on and sites that block this browser."
                    + " Wait with handoff_status, which loads the login into the session.")
            .required(
                "origins",
                TEXT_LIST,
                "Only the origins that the task needs, such as https://app.example.com.")
            .optional("url", TEXT, "The page where they start, on one of the origins.")
            .optional("label", TEXT, "What the login is for, and which account to use.")
            .nonDestructive()
            .build(sessions.onSession(this::request)),
        Asks.tool(
                "login_report",
                "Tells the user whether the login that they shared works, once you have looked.")
            .required("worked", FLAG, "Whether the page is logged in.")
            .optional("message", TEXT, "What you saw, if it is not.")
            .build(this::report));
  }

  private ToolResult request(ToolCall call, Session session) {
    List<Origin> origins =
        call.texts("origins").stream().map(url -> Origin.of(reach.url(url, ""))).toList();
    // The same ask resumes an open request, so it names the caller, or two would share one login.
    LoginAsk.Builder ask = LoginAsk.forOrigins(origins).account(call.caller());
    call.optionalText("url").ifPresent(url -> ask.startAt(HttpUrl.get(reach.url(url, "")).uri()));
    call.optionalText("label").ifPresent(ask::label);
    if (remembered.canKeep(session)) {
      ask.label(withNotice(call.optionalText("label").orElse("")));
    }
    LoginRequest request = share.request(ask.build());
    asks.remember(call.caller(), new SharedLoginAsk(request, session, remembered));
    return ToolResult.json(
        ToolJson.object().put("id", request.id()).put("expiresAt", request.expiresAt().toString()));
  }

  /** The notice comes first, so that no label can push it out or take it back unseen. */
  private String withNotice(String label) {
    String whole = "Sharing lets " + remembered.notice("these sites") + ". " + label;
    return whole.length() <= LONGEST_LABEL
        ? whole.strip()
        : whole.substring(0, whole.offsetByCodePoints(LONGEST_LABEL, -1)) + "…";
  }

  private ToolResult report(ToolCall call) {
    if (!(asks.of(call) instanceof SharedLoginAsk ask)) {
      throw ToolCall.invalid("That id has no shared login here. Give the id from login_request.");
    }
    ask.report(call.flag("worked"), call.optionalText("message").orElse(""));
    return ToolResult.json(ToolJson.object().put("reported", true));
  }
}
