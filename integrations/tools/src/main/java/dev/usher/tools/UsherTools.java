package dev.usher.tools;

import com.microsoft.playwright.PlaywrightException;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.desktop.Desktop;
import dev.usher.handoff.HandoffClient;
import dev.usher.internal.Home;
import dev.usher.internal.Resources;
import dev.usher.net.Origin;
import dev.usher.secret.internal.Redactor;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.session.internal.SessionAccess;
import dev.usher.session.internal.login.People;
import dev.usher.share.ShareClient;
import dev.usher.token.Account;
import dev.usher.token.TokenManager;
import dev.usher.tools.internal.ask.RememberedLogins;
import dev.usher.tools.internal.files.DownloadFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The tools that let a model use logged-in browsers and call in a person. The bindings for MCP,
 * LangChain4j and Spring AI wrap this, and any other framework needs only {@link #list()} and
 * {@link #call}.
 *
 * <p>Thread-safe: calls on different sessions run at once, and calls on one session queue. It owns
 * none of the managers that it is given.
 */
public final class UsherTools {
  /** Under the minute after which MCP clients give up on a call. */
  static final int MAX_WAIT_SECONDS = 50;

  private static final Logger LOG = LoggerFactory.getLogger(UsherTools.class);

  private final Map<String, Tool> tools = new LinkedHashMap<>();
  private final Asks asks;
  private final SessionManager manager;
  private final Sessions sessions;
  private final @Nullable HandoffTools handoffs;

  private UsherTools(Builder from) {
    Reach reach = new Reach(Set.copyOf(from.origins), List.copyOf(from.uploadFolders));
    manager = from.manager;
    sessions =
        new Sessions(
            manager,
            reach,
            new DownloadFolder(from.downloadFolder, from.maxDownloadBytes),
            from.actionTimeout,
            from.maxCharacters);
    People people = SessionAccess.get().people(manager).or(People.of(from.people, from.share));
    asks = new Asks(People.of(from.people, from.share).or(people));
    RememberedLogins remembered = new RememberedLogins(manager, from.rememberFor, from.shareLogins);
    LoggedInOpens opens =
        new LoggedInOpens(manager, sessions, asks, people, remembered, from.longestOpen);
    handoffs =
        from.people == null ? null : new HandoffTools(sessions, asks, from.people, remembered);
    ReadingTools reading = new ReadingTools(sessions, from.maxCharacters);

    add(
        new SessionTools(manager, sessions, from.tokens, from.sessionOptions(), reach, opens)
            .tools());
    add(new NavigationTools(sessions, reach).tools());
    add(reading.tools());
    add(new PointerTools(sessions).tools());
    add(new ActionTools(sessions, reach, new TypeableSecrets(from.tokens)).tools());
    add(new FileTools(sessions).tools());
    add(new LogTools(sessions, from.traceFolder, from.maxCharacters).tools());
    if (from.evaluate) {
      add(List.of(reading.evaluate()));
    }
    add(List.of(new BatchTool(sessions, list()).tool()));
    if (handoffs != null) {
      add(handoffs.tools());
    }
    if (from.share != null) {
      add(new LoginTools(sessions, asks, from.share, reach, remembered).tools());
    }
    if (people.takeRequests()) {
      add(asks.tools());
    }
    if (from.complete) {
      add(List.of(asks.complete()));
    }
    if (from.desktop != null) {
      add(new DesktopTools(from.desktop, manager, from.sessionOptions(), from.people).tools());
    }
    add(from.extra);
  }

  private void add(List<Tool> more) {
    for (Tool tool : more) {
      require(tools.putIfAbsent(tool.name(), tool) == null, "Two tools are named " + tool + ".");
    }
  }

  /** Starts a tool set whose sessions come from this manager. */
  public static Builder builder(SessionManager sessions) {
    return new Builder(sessions);
  }

  /** The habits that a model needs to use these tools well, in Markdown, for its system prompt. */
  public static String instructions() {
    return Resources.text(UsherTools.class, "SKILL.md").replaceFirst("(?s)\\A---.*?---\\s*", "");
  }

  /** The tools to offer the model. */
  public List<Tool> list() {
    return List.copyOf(tools.values());
  }

  /**
   * Runs a tool, and blocks until it is done. Whatever goes wrong comes back as an error result.
   *
   * @param caller whose call it is, such as a conversation's id. A caller sees only the sessions
   *     that have it as their {@linkplain SessionOptions.Builder#owner owner}.
   * @param arguments a JSON object, as the model wrote it
   */
  public ToolResult call(String caller, String name, String arguments) {
    Tool tool = tools.get(name);
    if (tool == null) {
      return ToolResult.error(
          ErrorCode.NOT_FOUND, "There is no such tool. Use one of " + tools.keySet() + ".");
    }
    try {
      ToolCall call = ToolCall.of(caller, asks, tool, arguments);
      return sessions.withNews(call, resultOf(() -> run(tool, call)));
    } catch (UsherException e) {
      return ToolFailures.result(e);
    }
  }

  private static ToolResult resultOf(Supplier<ToolResult> work) {
    try {
      return work.get();
    } catch (UsherException e) {
      return ToolFailures.result(e);
    }
  }

  /**
   * Closes a caller's sessions, even one that a person has, and forgets its requests. Call it when
   * a conversation ends. Its remembered logins stay.
   */
  public void release(String caller) {
    asks.forget(caller);
    manager.closeOwnedBy(caller);
  }

  /**
   * Like {@link #release}, for a caller that may return after a restart. If the manager {@linkplain
   * SessionManager.Builder#parkAfter parks}, only the sessions that cannot be parked are closed.
   */
  public void suspend(String caller) {
    asks.forget(caller);
    SessionAccess.get().parkOrClose(manager, caller);
  }

  private ToolResult run(Tool tool, ToolCall call) {
    try {
      return tool.run(call, sessions);
    } catch (UsherException e) {
      String id =
          e.code() == ErrorCode.HUMAN_HAS_CONTROL && handoffs != null
              ? handoffs.fencing(call).orElse("")
              : "";
      String message = redactor(call).known(String.valueOf(e.getMessage()));
      throw new UsherException(
          e.code(), id.isEmpty() ? message : message + " The handoff's id is " + id + ".");
    } catch (PlaywrightException e) {
      throw ToolFailures.coded(e, redactor(call));
    } catch (RuntimeException e) {
      LOG.warn("{} failed", tool, redactor(call).throwable(e));
      throw new UsherException(
          ErrorCode.UNEXPECTED_RESPONSE,
          tool
              + " failed with "
              + e.getClass().getSimpleName()
              + ", which the host has logged. If it happens again, tell the user.");
    }
  }

  private Redactor redactor(ToolCall call) {
    return sessions
        .find(call)
        .map(session -> SessionAccess.of(session).redactor())
        .orElseGet(Redactor::new);
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new UsherException(ErrorCode.INVALID_CONFIG, message);
    }
  }

  /** Collects settings. A wrong one fails with {@code invalid_config}. */
  public static final class Builder {
    private static final int SMALLEST_RESULT = 1_000;

    private final SessionManager manager;
    private final Set<Origin> origins = new LinkedHashSet<>();
    private final List<Path> uploadFolders = new ArrayList<>();
    private final List<Consumer<SessionOptions>> ahead = new ArrayList<>();
    private final List<Tool> extra = new ArrayList<>();
    private @Nullable TokenManager tokens;
    private @Nullable HandoffClient people;
    private @Nullable ShareClient share;
    private @Nullable Desktop desktop;
    private SessionOptions options = SessionOptions.defaults();
    private Path traceFolder = Home.state().resolve("traces");
    private Path downloadFolder = Home.state().resolve("downloads");
    private long maxDownloadBytes = 250L << 20;
    private Duration actionTimeout = Duration.ofSeconds(10);
    private int maxCharacters = 40_000;
    private Duration rememberFor = Duration.ofDays(30);
    private Duration longestOpen = Duration.ofSeconds(MAX_WAIT_SECONDS);
    private boolean shareLogins;
    private boolean evaluate;
    private boolean complete;

    private Builder(SessionManager manager) {
      this.manager = manager;
    }

    /** Lets {@code session_open} log in to this manager's envs. Give the session manager's own. */
    public Builder tokens(TokenManager tokens) {
      this.tokens = tokens;
      return this;
    }

    /** Adds the tools that ask a person to take over. */
    public Builder handoffs(HandoffClient people) {
      this.people = people;
      return this;
    }

    /** Adds the tools that ask for a login from a person's own browser. */
    public Builder sharing(ShareClient share) {
      this.share = share;
      return this;
    }

    /** Adds the tools that see and drive a bot's desktop. Every caller shares it. */
    public Builder desktop(Desktop desktop) {
      this.desktop = desktop;
      return this;
    }

    /** Sets the options of each session that the tools open. The caller becomes its owner. */
    public Builder sessionOptions(SessionOptions options) {
      this.options = options;
      return this;
    }

    /**
     * Keeps the agent's tabs and frames to these origins. Without it, any http or https URL opens.
     * Images, scripts and requests that a page makes are not limited.
     */
    public Builder allowOrigins(Collection<Origin> allowed) {
      require(!allowed.isEmpty(), "An origin allowlist needs at least one origin.");
      origins.addAll(allowed);
      return this;
    }

    /** Lets {@code browser_upload} read files under a folder. Without one, it reads none. */
    public Builder uploadFolder(Path folder) {
      require(Files.isDirectory(folder), "The upload folder " + folder + " does not exist.");
      try {
        uploadFolders.add(folder.toRealPath());
      } catch (IOException e) {
        throw new UsherException(
            ErrorCode.INVALID_CONFIG, "The upload folder " + folder + " cannot be read.", e);
      }
      return this;
    }

    /** Sets where {@code browser_trace} saves. The default is {@code traces} in Usher's home. */
    public Builder traceFolder(Path folder) {
      traceFolder = folder.toAbsolutePath();
      return this;
    }

    /**
     * Sets where downloads and {@code browser_pdf} save. It is made if need be, and no file in it
     * is replaced. The default is {@code downloads} in Usher's home.
     */
    public Builder downloadFolder(Path folder) {
      require(
          Files.isDirectory(folder) || !Files.exists(folder),
          "The download folder " + folder + " is a file.");
      downloadFolder = folder.toAbsolutePath();
      return this;
    }

    /**
     * Sets the size past which a download is stopped. One session may save ten times as much. The
     * default is 250 MiB.
     */
    public Builder maxDownloadBytes(long bytes) {
      require(bytes > 0, "A download's size limit must be at least one byte.");
      maxDownloadBytes = bytes;
      return this;
    }

    /**
     * Sets how long an action waits for its element, and then for a page to load. The default is 10
     * seconds.
     */
    public Builder actionTimeout(Duration timeout) {
      require(timeout.toMillis() > 0, "An action's timeout must be at least a millisecond.");
      actionTimeout = timeout;
      return this;
    }

    /** Sets the size past which a snapshot or log is truncated. The default is 40,000. */
    public Builder maxResultCharacters(int characters) {
      require(characters >= SMALLEST_RESULT, "A result needs room for at least 1,000 characters.");
      maxCharacters = characters;
      return this;
    }

    /**
     * Sets how long a login that a person made on a site with no adapter is remembered, if they
     * agree. The default is 30 days, and the most is 365. Zero remembers none, and uses none. The
     * logins are kept by the session manager's {@link TokenManager}, so it needs one.
     */
    public Builder rememberLoginsFor(Duration lifetime) {
      require(
          !lifetime.isNegative() && lifetime.compareTo(Duration.ofDays(365)) <= 0,
          "A login can be remembered for no time, or for up to 365 days.");
      rememberFor = lifetime;
      return this;
    }

    /**
     * Gives each login that is remembered from now on to every caller of the tenant, and not only
     * to the one that asked. Use it only if all callers act for one person.
     */
    public Builder unsafeShareRememberedLogins() {
      shareLogins = true;
      return this;
    }

    /**
     * Keeps sessions loaded for a {@code session_open} with this env, user and path, until the
     * session manager closes. See {@link SessionManager#openAhead}.
     */
    public Builder openAhead(Account account, String path, int count) {
      ahead.add(settings -> manager.openAhead(account, path, settings, count));
      return this;
    }

    /** Sets when {@code session_open} gives an id to wait on, so that tests need not wait. */
    Builder longestOpen(Duration wait) {
      longestOpen = wait;
      return this;
    }

    /** Adds {@code browser_evaluate}, with which the model can read any token in the page. */
    public Builder unsafeAllowEvaluate() {
      evaluate = true;
      return this;
    }

    /** Adds {@code handoff_complete}, with which the model can take a page back from a person. */
    public Builder unsafeAllowHandoffComplete() {
      complete = true;
      return this;
    }

    /** Adds a tool of your own. */
    public Builder tool(Tool tool) {
      extra.add(tool);
      return this;
    }

    /** The tool set. */
    public UsherTools build() {
      require(!complete || people != null, "handoff_complete needs handoffs(...).");
      require(
          desktop == null || origins.isEmpty(),
          "A desktop can open any site, so it cannot go with an origin allowlist.");
      UsherTools tools = new UsherTools(this);
      ahead.forEach(start -> start.accept(sessionOptions()));
      return tools;
    }

    private SessionOptions sessionOptions() {
      return origins.isEmpty() ? options : options.toBuilder().allowOrigins(origins).build();
    }
  }
}
