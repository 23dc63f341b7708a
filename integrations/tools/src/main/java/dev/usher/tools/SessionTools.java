package dev.usher.tools;

import static dev.usher.tools.Tool.Type.TEXT;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.session.internal.SessionAccess;
import dev.usher.token.Account;
import dev.usher.token.Env;
import dev.usher.token.EnvSpec;
import dev.usher.token.FrontendAdapter;
import dev.usher.token.TokenManager;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Opens, lists and closes a caller's sessions. */
final class SessionTools {
  private final SessionManager manager;
  private final Sessions sessions;
  private final @Nullable TokenManager tokens;
  private final SessionOptions options;
  private final Reach reach;
  private final LoggedInOpens opens;

  SessionTools(
      SessionManager manager,
      Sessions sessions,
      @Nullable TokenManager tokens,
      SessionOptions options,
      Reach reach,
      LoggedInOpens opens) {
    this.opens = opens;
    this.manager = manager;
    this.sessions = sessions;
    this.tokens = tokens;
    this.options = options;
    this.reach = reach;
  }

  List<Tool> tools() {
    return List.of(
        Tool.builder(
                "session_open",
                "Opens an isolated browser session. With env it is already logged in, and you never"
                    + " need the password. With url it has the site's remembered login, if any. If the result has an id and no session, wait with handoff_status, and give any url or ownerPage to the user.")
            .optional("env", TEXT, "The app to log in to. " + envs())
            .optional("user", TEXT, "Whom to log in as. The default is the env's first user.")
            .optional("path", TEXT, "Where to start in the env's app, such as /orders.")
            .optional("url", TEXT, "An http or https URL, instead of env.")
            .optional("anonymous", Tool.Type.FLAG, "With url: use no remembered login.")
            .reportsChanges()
            .nonDestructive()
            .build(this::open),
        Tool.builder("session_list", "Lists your open sessions, and who controls each.")
            .readOnly()
            .closedWorld()
            .build(this::list),
        Tool.builder("env_list", "Lists the envs, users and remembered sites that you can open.")
            .readOnly()
            .closedWorld()
            .build(this::listEnvs),
        Sessions.tool("session_close", "Closes a session. An env's or a remembered login is kept.")
            .closedWorld()
            .build(this::close));
  }

  private String envs() {
    if (tokens == null || tokens.adapters().isEmpty()) {
      return "None is configured here, so use url.";
    }
    return tokens.adapters().stream()
        .flatMap(adapter -> adapter.envs().stream())
        .map(EnvSpec::name)
        .collect(joining(", ", "Configured: ", "."));
  }

  private ToolResult open(ToolCall call) {
    Optional<String> url = call.optionalText("url");
    boolean login = call.optionalText("env").isPresent();
    boolean loginDetail = call.optionalText("user").or(() -> call.optionalText("path")).isPresent();
    if (url.isPresent() == login || (login ? call.flag("anonymous") : loginDetail)) {
      throw ToolCall.invalid(
          "Give \"env\" (with \"user\" and \"path\" if needed), or \"url\" alone. " + envs());
    }
    SessionOptions owned = options.toBuilder().owner(call.caller()).build();
    if (url.isEmpty()) {
      return opens.env(call, account(call), owned);
    }
    URI start = HttpUrl.get(reach.url(url.get(), "")).uri();
    return opens
        .remembered(call, start, owned)
        .orElseGet(() -> ToolResult.json(sessions.arrival(call, manager.open(start, owned))));
  }

  private Account account(ToolCall call) {
    if (tokens == null || tokens.adapters().isEmpty()) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG, "No env is configured. Give \"url\" instead.");
    }
    Env env = tokens.env(call.text("env"));
    reach.require(env.app());
    return call.optionalText("user").map(env::user).orElseGet(env::defaultUser);
  }

  private ToolResult list(ToolCall call) {
    ObjectNode result = ToolJson.object();
    ArrayNode list = result.putArray("sessions");
    for (Session session : manager.sessions(call.caller())) {
      ObjectNode entry = list.addObject().put("session", session.id());
      session.account().ifPresent(as -> entry.put("env", as.env().name()).put("user", as.user()));
      entry.put("control", SessionAccess.of(session).isFenced() ? "person" : "agent");
      if (session.isParked()) {
        entry.put("parked", true);
      }
    }
    opens.opening(call).forEach(id -> result.withArray("opening").add(id));
    return ToolResult.json(result);
  }

  private ToolResult listEnvs(ToolCall call) {
    ObjectNode result = ToolJson.object();
    ArrayNode envs = result.putArray("envs");
    List<FrontendAdapter> adapters = tokens == null ? List.of() : tokens.adapters();
    for (FrontendAdapter adapter : adapters) {
      String prefix = adapters.size() > 1 ? adapter.name() + "/" : "";
      for (EnvSpec spec : adapter.envs()) {
        describe(adapter, spec.name())
            .ifPresent(env -> envs.addObject().put("env", prefix + spec.name()).setAll(env));
      }
    }
    opens.rememberedOrigins(call).filter(reach::allows).forEach(result.putArray("remembered")::add);
    return ToolResult.json(result);
  }

  /** Nothing for an env that is off the allowlist. A pattern of names has users but no one URL. */
  private Optional<ObjectNode> describe(FrontendAdapter adapter, String name) {
    ObjectNode entry = ToolJson.object();
    try {
      Env env = adapter.env(name.replace('*', '0'));
      if (!name.contains("*")) {
        if (!reach.allows(env.app())) {
          return Optional.empty();
        }
        entry.put("app", env.app());
      }
      env.users().stream().map(Account::user).forEach(entry.putArray("users")::add);
    } catch (UsherException e) {
      entry.put("problem", e.getMessage());
    }
    return Optional.of(entry);
  }

  private ToolResult close(ToolCall call) {
    Session session = sessions.of(call);
    SessionAccess.of(session).closeUnlessFenced();
    return ToolResult.json(ToolJson.object().put("session", session.id()).put("closed", true));
  }
}
