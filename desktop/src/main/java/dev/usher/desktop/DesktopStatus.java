package dev.usher.desktop;

import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a bot's desktop stood when it was asked. */
public final class DesktopStatus {
  /** Whether the desktop runs, and who controls it. */
  public enum State {
    /** This is not Linux, or packages are missing. */
    UNAVAILABLE,
    /** It could run, and does not. */
    STOPPED,
    /** It runs, and the agent may use it. */
    AGENT,
    /** A person has been asked, and the agent is fenced. */
    WAITING,
    /** A person has taken over and not handed back, whether or not they are still connected. */
    HUMAN;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final State state;
  private final @Nullable String display;
  private final String message;

  DesktopStatus(State state, @Nullable String display, String message) {
    this.state = state;
    this.display = display;
    this.message = message;
  }

  /** Whether the desktop runs, and who controls it. */
  public State state() {
    return state;
  }

  /** Whether the desktop runs. */
  public boolean isRunning() {
    return display != null;
  }

  /** The X display, such as {@code :1}, while it runs. */
  public Optional<String> display() {
    return Optional.ofNullable(display);
  }

  /** The same in a sentence, with what to do if it is unavailable. */
  public String message() {
    return message;
  }

  @Override
  public String toString() {
    return message;
  }
}
