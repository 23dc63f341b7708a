package dev.usher.session.internal.lifecycle;

import static dev.usher.session.internal.parking.TabReading.stays;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.WaitUntilState;
import dev.usher.net.Origin;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.context.SessionSettings;
import dev.usher.session.internal.login.LoggedInOpen;
import dev.usher.session.internal.login.LoginKeeper;
import dev.usher.session.internal.login.LoginTie;
import dev.usher.session.internal.parking.ParkedSession;
import dev.usher.session.internal.parking.ParkedSession.ParkedTab;
import dev.usher.session.internal.parking.ParkedSession.RememberedName;
import dev.usher.session.internal.parking.TabReading;
import dev.usher.session.internal.protocol.PageHandle.ViewportSize;
import dev.usher.state.BrowserState;
import dev.usher.token.Account;
import dev.usher.token.internal.RememberedSite;
import dev.usher.token.internal.network.NetworkRoute;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a live session into what is stored of it, and puts that into a new one. */
final class ParkingSteps {
  private ParkingSteps() {}

  /** Throws {@code conflict}, with the reason, for a session that must stay live. */
  static ParkedSession read(ManagedSession session) {
    SessionContext context = session.context();
    SessionSettings options = session.options();
    requireMovable(session);
    Optional<LoginKeeper> keeper = session.keeper();
    keeper.ifPresent(it -> requireReadable(it.login().state(), context));
    // Taken first: a login that is renewed meanwhile then wins over what is read of the old one.
    Optional<LoginTie> tie = session.login().tie(options.waitForLogin());
    TabReading reading = TabReading.of(context, session.redactor());
    if (keeper.filter(it -> it.isLoggedOutIn(reading.state())).isPresent()) {
      tie = Optional.empty();
    }
    return new ParkedSession(
        // A login that is asked for again brings its person's browser settings itself.
        tie.isPresent() ? options : options.on(context.device()),
        reading.state(),
        reading.tabs(),
        tie.orElse(null),
        keeper
            .map(it -> it.login().account().env().adapter())
            .filter(RememberedSite.class::isInstance)
            .map(RememberedSite.class::cast)
            .map(site -> new RememberedName(site.id(), site.caller().orElse(null)))
            .orElse(session.parking().remembered));
  }

  private static void requireReadable(BrowserState login, SessionContext context) {
    if (login.origins().stream()
        .anyMatch(it -> !login.sessionStorage(it).isEmpty() && context.frames().on(it).isEmpty())) {
      throw stays("its login is in the sessionStorage of a site that its tab has left");
    }
  }

  private static void requireMovable(ManagedSession session) {
    SessionSettings options = session.options();
    if (session.isAttached() || !options.device().network().equals(NetworkRoute.DIRECT)) {
      throw stays("it runs in a browser, or on a network, of its own");
    }
    if (session.trace().isOn() || options.device().emulation().videos() != null) {
      throw stays("it is being traced or filmed");
    }
    if (session.login().isBoundToItsTab()) {
      throw stays("its login cannot move to another tab");
    }
    session.context().control().flush();
    if (session.parking().hasDownload) {
      throw stays("it has a download");
    }
  }

  /**
   * Loads the tabs of a session that has just been made.
   *
   * @param login the account or remembered site whose cached login the session had
   */
  static void restore(ManagedSession session, ParkedSession parked, @Nullable Account login) {
    List<ParkedTab> tabs = parked.tabs();
    LoginTie tie = parked.tie();
    if (tie == null || login == null) {
      session.start(parked.settings().device(), parked.state());
      load(session, tabs.get(0));
    } else {
      LoggedInOpen.resume(session, login, tabs.get(0).url(), parked.state(), tie);
    }
    SessionContext context = session.context();
    Page current = context.page();
    resize(current, tabs.get(0).size());
    for (ParkedTab tab : tabs.subList(1, tabs.size())) {
      Page page = context.playwright().newPage();
      context.select(page);
      resize(page, tab.size());
      load(session, tab);
      current = tab.current() ? page : current;
    }
    context.select(current);
  }

  private static void load(ManagedSession session, ParkedTab tab) {
    if (Origin.parse(tab.url()).isPresent()) {
      session.navigate(tab.url(), WaitUntilState.LOAD);
    }
  }

  private static void resize(Page page, @Nullable ViewportSize size) {
    var now = page.viewportSize();
    if (size != null && now != null && !size.equals(new ViewportSize(now.width, now.height))) {
      page.setViewportSize(size.width(), size.height());
    }
  }
}
