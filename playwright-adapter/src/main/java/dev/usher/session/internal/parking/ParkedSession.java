package dev.usher.session.internal.parking;

import dev.usher.session.internal.context.SessionSettings;
import dev.usher.session.internal.login.LoginTie;
import dev.usher.session.internal.protocol.PageHandle.ViewportSize;
import dev.usher.state.BrowserState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that it takes to bring a session back.
 *
 * @param tabs oldest first, and at least one
 * @param tie null if the session has no login, or if its pages have made the login their own
 * @param remembered which remembered login the session has, if it has one
 */
public record ParkedSession(
    SessionSettings settings,
    BrowserState state,
    List<ParkedTab> tabs,
    @Nullable LoginTie tie,
    @Nullable RememberedName remembered) {
  /** A tab. Its URL may hold a secret. */
  public record ParkedTab(String url, @Nullable ViewportSize size, boolean current) {
    @Override
    public String toString() {
      return "ParkedTab";
    }
  }

  /** The caller is null for a login that all callers share. */
  public record RememberedName(String id, @Nullable String caller) {}
}
