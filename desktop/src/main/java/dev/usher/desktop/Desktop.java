package dev.usher.desktop;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.desktop.DesktopStatus.State;
import dev.usher.desktop.internal.Actions;
import dev.usher.desktop.internal.BotBrowser;
import dev.usher.desktop.internal.DesktopLocks;
import dev.usher.desktop.internal.DesktopSurface;
import dev.usher.desktop.internal.ListedBot;
import dev.usher.desktop.internal.host.Lifecycle;
import dev.usher.desktop.internal.host.Programs;
import dev.usher.desktop.internal.host.Run;
import dev.usher.handoff.Surface;
import dev.usher.handoff.Wiring;
import dev.usher.handoff.internal.HandoffAccess;
import dev.usher.handoff.internal.SurfaceControl;
import dev.usher.handoff.internal.stored.SharedLease;
import dev.usher.session.Session;
import dev.usher.session.SessionManager;
import dev.usher.session.SessionOptions;
import dev.usher.store.Store;
import dev.usher.store.internal.Database;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One bot's private X desktop, on Linux. This is a handle: any number of them, in any process of
 * the same OS user, may name the same bot, and each follows the desktop through a restart. Pass it
 * to a {@code HandoffClient} to let a person watch or take over.
 *
 * <p>Thread-safe. Every action and screenshot fails with {@code human_has_control} while a person
 * has the desktop or has been asked to, and with {@code desktop_unavailable} if it is not running.
 * Bots that run as one OS user are not protected from each other.
 */
public final class Desktop implements Surface, AutoCloseable {
  private final String bot;
  private final String tenant;
  private final Database database;
  private final Programs programs;
  private final Lifecycle lifecycle;
  private final int width;
  private final int height;
  private final boolean autoStart;
  private final ListedBot listed;
  private volatile @Nullable Run startedHere;
  private @Nullable DesktopSurface surface;

  private Desktop(Builder builder) {
    bot = builder.bot;
    tenant = builder.tenant;
    database = Database.of(builder.store != null ? builder.store : Store.standard());
    programs = builder.programs;
    Path root = builder.folder != null ? builder.folder : Lifecycle.standardRoot();
    Path botFolder = Lifecycle.botFolder(root, tenant, bot);
    lifecycle = new Lifecycle(bot, botFolder, database, programs);
    listed =
        new ListedBot(
            tenant, bot, botFolder, () -> lifecycle.running().map(this::surface), this::startedRun);
    width = builder.width;
    height = builder.height;
    autoStart = builder.autoStart;
  }

  /**
   * Starts to describe the desktop of a bot, named with letters, digits, {@code -} and {@code _}.
   */
  public static Builder builder(String bot) {
    return new Builder(bot);
  }

  /** The bot's name. */
  @Override
  public String id() {
    return bot;
  }

  /**
   * Starts the desktop unless it runs, and returns when it is ready. One that this call starts ends
   * with this JVM, however that ends.
   */
  public DesktopStatus start() {
    startedRun();
    return status();
  }

  private Run startedRun() {
    Lifecycle.Started started = lifecycle.start(width, height);
    if (started.byThisCall()) {
      startedHere = started.run();
    }
    return started.run();
  }

  /** Whether the desktop runs and who controls it, or why it cannot run here. */
  public DesktopStatus status() {
    String subject = "The desktop of " + bot;
    Run run = lifecycle.running().orElse(null);
    if (run == null) {
      return programs
          .obstacle()
          .map(reason -> new DesktopStatus(State.UNAVAILABLE, null, reason))
          .orElse(new DesktopStatus(State.STOPPED, null, subject + " is not running."));
    }
    SharedLease.Reading lease = turns(run).lease().read();
    if (lease.taken()) {
      return new DesktopStatus(State.HUMAN, run.display(), subject + " is a person's for now.");
    }
    return lease.fenced()
        ? new DesktopStatus(State.WAITING, run.display(), subject + " is waiting for a person.")
        : new DesktopStatus(State.AGENT, run.display(), subject + " is running.");
  }

  /**
   * Ends the desktop and every program on it, if it runs. The browser's profile stays.
   *
   * @throws UsherException {@code human_has_control} while a person has it or has been asked to
   */
  public void stop() {
    lifecycle.running().map(this::turns).ifPresent(DesktopLocks::endAsAgent);
  }

  /** Ends the desktop even under a person's hands. This is for the host, never for an agent. */
  public void forceStop() {
    lifecycle.running().ifPresent(Lifecycle::end);
  }

  /**
   * Takes control from a person and gives it to the agent, whichever process serves the person, and
   * also if that process has died. This is for the host, never for an agent.
   */
  public void forceRelease() {
    if (!turns(runningRun()).lease().forceRelease()) {
      throw new UsherException(
          ErrorCode.TIMED_OUT,
          "The process that serves the desktop of " + bot + " to a person has not let go.");
    }
  }

  /**
   * The bot's headed browser as a session, started if neither bot nor person has started it. Its
   * profile lasts. Closing the session leaves the browser open, and a handoff of the session is a
   * handoff of the desktop.
   *
   * @throws UsherException {@code conflict} if such a session is open already, in any process
   */
  public Session browser(SessionManager sessions) {
    return browser(sessions, SessionOptions.builder().build());
  }

  /** As {@link #browser(SessionManager)}, with options such as the session's id and owner. */
  public Session browser(SessionManager sessions, SessionOptions options) {
    Run run = usableRun();
    return BotBrowser.open(turns(run), sessions, options, () -> wiring(run));
  }

  /** The whole screen, as a PNG. Positions in it are those that the actions take. */
  public byte[] screenshot() {
    return actions().screenshot();
  }

  /** Clicks the left button. */
  public void click(int x, int y) {
    click(x, y, MouseButton.LEFT);
  }

  /** Clicks a button. */
  public void click(int x, int y, MouseButton button) {
    actions().click(x, y, button.x11Number, 1);
  }

  /** Clicks the left button twice. */
  public void doubleClick(int x, int y) {
    actions().click(x, y, MouseButton.LEFT.x11Number, 2);
  }

  /** Types into the window with the focus. A takeover stops it part-way. */
  public void type(String text) {
    actions().type(text);
  }

  /** Presses a key or a combination, such as {@code Enter} or {@code Control+Shift+t}. */
  public void press(String keys) {
    actions().press(keys);
  }

  /** Turns the wheel over a point by some notches; negative ones go left and up. */
  public void scroll(int x, int y, int right, int down) {
    actions().scroll(x, y, right, down);
  }

  /** Drags with the left button. */
  public void drag(int fromX, int fromY, int toX, int toY) {
    actions().drag(fromX, fromY, toX, toY);
  }

  @Override
  public Wiring wiring() {
    return wiring(usableRun());
  }

  @Override
  public Wiring listing() {
    return HandoffAccess.listing(listed);
  }

  private Wiring wiring(Run run) {
    return HandoffAccess.wiring(surface(run));
  }

  private synchronized SurfaceControl surface(Run run) {
    if (surface == null || !surface.sharedKey().equals(Optional.of(run.id()))) {
      surface = new DesktopSurface(turns(run));
    }
    return surface;
  }

  /** Ends the desktop if this handle started it, whoever has control. Otherwise does nothing. */
  @Override
  public void close() {
    Optional.ofNullable(startedHere).ifPresent(Lifecycle::end);
  }

  private Actions actions() {
    return new Actions(turns(usableRun()));
  }

  private DesktopLocks turns(Run run) {
    return new DesktopLocks(run, bot, database, tenant);
  }

  private Run usableRun() {
    return autoStart ? lifecycle.running().orElseGet(this::startedRun) : runningRun();
  }

  private Run runningRun() {
    String stopped = "The desktop of %s is not running. Run: usher screen start --bot %s";
    return lifecycle
        .running()
        .orElseThrow(
            () ->
                new UsherException(
                    ErrorCode.DESKTOP_UNAVAILABLE,
                    programs.obstacle().orElse(stopped.formatted(bot, bot))));
  }

  /** Describes a desktop. A wrong value fails at once with {@code invalid_config}. */
  public static final class Builder {
    private final String bot;
    private String tenant = Store.DEFAULT_TENANT;
    private @Nullable Store store;
    private @Nullable Path folder;
    private int width = 1280;
    private int height = 800;
    private boolean autoStart;
    private Programs programs = Programs.here();

    private Builder(String bot) {
      require(
          bot.matches(Lifecycle.BOT_NAME),
          "A bot's name is up to 64 letters, digits, - and _, and starts with a letter or digit.");
      this.bot = bot;
    }

    /** Sets the store that holds the lease. Every process that uses the bot needs the same one. */
    public Builder store(Store store) {
      this.store = store;
      return this;
    }

    /** Sets the tenant. Two tenants' bots of one name are different bots. */
    public Builder tenant(String tenant) {
      require(!tenant.isBlank(), "The tenant's name is empty.");
      this.tenant = tenant;
      return this;
    }

    /** Sets where bots keep their profiles; by default, {@code desktops} in Usher's home. */
    public Builder folder(Path folder) {
      this.folder = folder.toAbsolutePath().normalize();
      return this;
    }

    /** Sets the screen's size for a start by this handle; 1280 by 800 by default. */
    public Builder size(int width, int height) {
      require(
          Math.min(width, height) >= 320 && Math.max(width, height) <= 4096,
          "A screen's width and height are each from 320 to 4096.");
      this.width = width;
      this.height = height;
      return this;
    }

    /** Has an action, the browser or a handoff start the desktop if it is not running. */
    public Builder autoStart(boolean autoStart) {
      this.autoStart = autoStart;
      return this;
    }

    Builder programs(Programs programs) {
      this.programs = programs;
      return this;
    }

    /** The handle. This starts nothing, and works on any system. */
    public Desktop build() {
      return new Desktop(this);
    }

    private static void require(boolean valid, String message) {
      if (!valid) {
        throw new UsherException(ErrorCode.INVALID_CONFIG, message);
      }
    }
  }
}
