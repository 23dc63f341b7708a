package dev.usher.tools.internal.ask;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.TimeoutError;
import com.microsoft.playwright.options.WaitForSelectorState;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.handoff.Handoff;
import dev.usher.handoff.HandoffResult;
import dev.usher.handoff.HandoffStatus;
import dev.usher.internal.Threads;
import dev.usher.net.Origin;
import dev.usher.session.Session;
import dev.usher.token.internal.RememberedSite;
import dev.usher.tools.internal.ask.RememberedLogins.Kept;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A takeover's question, "may the agent stay logged in?", and what follows from the answer. */
public final class LoginConsent {
  /** A form that was just sent may take this long to go. */
  private static final double SETTLING_MILLIS = 3_000;

  private final RememberedLogins logins;
  private final Session session;
  private final Optional<RememberedSite> held;
  private final boolean anySite;
  private final Optional<Origin> staged;

  private LoginConsent(RememberedLogins logins, Session session, boolean anySite) {
    this.logins = logins;
    this.session = session;
    this.anySite = anySite;
    held = logins.heldBy(session);
    staged = Origin.parse(session.call(Page::url));
  }

  /**
   * The question to ask, if any. A session with a remembered login always asks about that site,
   * since a person may change or renew the login whatever they were called for.
   *
   * @param wanted whether the agent asked for a new login to be remembered
   */
  public static Optional<LoginConsent> of(
      RememberedLogins logins, Session session, boolean wanted) {
    return logins.canKeep(session) && (wanted || logins.heldBy(session).isPresent())
        ? Optional.of(new LoginConsent(logins, session, wanted))
        : Optional.empty();
  }

  /** With single sign-on, the site that shows when they are asked is not the one they log in to. */
  public String notice() {
    return "Let "
        + logins.notice(
            anySite ? "the site where I hand back" : held.orElseThrow().origins().get(0).host());
  }

  /** Acts as soon as the person hands back, whether or not the agent is waiting. */
  public CompletableFuture<Kept> follow(Handoff handoff) {
    return handoff
        .result()
        .thenApplyAsync(this::settle, task -> Threads.named("remember").newThread(task).start());
  }

  private Kept settle(HandoffResult result) {
    if (result.status() != HandoffStatus.DONE) {
      return new Kept(null, "No login was kept.");
    }
    try {
      return session.call(page -> result.mayKeepLogin() ? keep(page) : refused(page));
    } catch (UsherException e) {
      return Kept.failed(e);
    }
  }

  private Kept refused(Page page) {
    held.filter(site -> origins(page).stream().anyMatch(site::serves))
        .ifPresent(site -> logins.forget(site.account()));
    return new Kept(null, "The person did not let the login be kept. Do not ask for that again.");
  }

  private Kept keep(Page page) {
    if (asksForPassword(page)) {
      return new Kept(null, "The page still asks for a password, so no login was kept.");
    }
    List<Origin> origins = origins(page);
    return origins.isEmpty()
        ? new Kept(null, "The tab shows no site, so no login was kept.")
        : logins.keep(session, origins);
  }

  /** Where they handed back, and its own login host. Another site's provider is left out. */
  private List<Origin> origins(Page page) {
    if (!anySite) {
      return held.orElseThrow().origins();
    }
    return Origin.parse(page.url()).stream()
        .flatMap(
            landing ->
                Stream.concat(
                    Stream.of(landing),
                    staged.filter(at -> RememberedSite.isBeside(List.of(landing), at)).stream()))
        .distinct()
        .toList();
  }

  /** One field is a login. A page of settings has several, or marks its field as a new password. */
  private static boolean asksForPassword(Page page) {
    Locator fields = page.locator("input[type=password]:visible");
    Locator current =
        page.locator("input[type=password]:not([autocomplete~=new-password]):visible");
    try {
      if (fields.count() == 1) {
        current
            .first()
            .waitFor(
                new Locator.WaitForOptions()
                    .setState(WaitForSelectorState.HIDDEN)
                    .setTimeout(SETTLING_MILLIS));
      }
      return false;
    } catch (TimeoutError stillThere) {
      return true;
    } catch (PlaywrightException e) {
      throw new UsherException(ErrorCode.CONFLICT, "The page could not be read.");
    }
  }
}
