package dev.usher.form.internal;

import dev.usher.internal.Stopwatch;
import dev.usher.token.Account;
import dev.usher.token.internal.credential.CredentialRule;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Tells whether a page that was just loaded is logged in, with no marker to go by. It only looks.
 */
public final class LoginProbe {
  /**
   * An app that has a login may still draw its form for a moment, until it has read its storage.
   */
  private static final Duration FORM_STAYS = Duration.ofMillis(400);

  /** A page that shows nothing known may yet turn into a login form. */
  private static final Duration NOTHING_COMES = Duration.ofMillis(800);

  private final ShownPages<?> pages;
  private static final Duration NEVER_RESTS = Duration.ofSeconds(15);

  private final PageReader<?> reader;
  private final Predicate<String> trusted;
  private final Landmarks landmarks;

  /**
   * @param trusted the URLs to which the user's credentials may go
   */
  public LoginProbe(
      ShownPages<?> pages, String username, Predicate<String> trusted, Landmarks landmarks) {
    this.reader =
        new PageReader<>(
            pages, new PageReader.Order(username, List.of(), List.of(), false, false), trusted);
    this.pages = pages;
    this.trusted = trusted;
    this.landmarks = landmarks;
  }

  /** A probe of an account's app. */
  public static LoginProbe of(ShownPages<?> pages, Account account, Landmarks landmarks) {
    Predicate<String> trusted = url -> CredentialRule.objection(account, url).isEmpty();
    return new LoginProbe(pages, account.username(), trusted, landmarks);
  }

  /** What a probe found. */
  public enum Finding {
    IN,
    OUT,
    /** The page did not finish loading in time. */
    UNKNOWN
  }

  /**
   * Waits until the page shows which it is.
   *
   * @param asked the URL that was loaded
   */
  public Finding await(String asked, Duration timeout) {
    Stopwatch waited = new Stopwatch();
    Finding finding = Glance.sees(pages, landmarks) ? Finding.IN : look(asked);
    while (finding == Finding.UNKNOWN && !waited.isPast(timeout)) {
      finding = look(asked);
    }
    return finding;
  }

  /** Looks once more, after a short pause if it has looked before. */
  public Finding look(String asked) {
    Optional<? extends PageView<?>> seen = reader.next();
    if (seen.isEmpty()) {
      return Finding.UNKNOWN;
    }
    PageView<?> view = seen.get();
    if (isOut(view, asked)) {
      return reader.hasRested(FORM_STAYS) ? Finding.OUT : Finding.UNKNOWN;
    }
    boolean isKnown = landmarks.mostlyShowIn(view);
    if (!reader.hasRested(isKnown ? Duration.ZERO : NOTHING_COMES)) {
      return Finding.UNKNOWN;
    }
    return !isKnown && seemsOut(view) ? Finding.OUT : Finding.IN;
  }

  private boolean isOut(PageView<?> view, String asked) {
    boolean isOwn = view.frame() == view.all().get(0).frame() || trusted.test(view.frame().url());
    boolean isInside = view.showsLogout() || landmarks.mostlyShowIn(view);
    return view.top().status() == 401
        || switch (view.kind()) {
          // A page of the app may ask for the password again, or for another system's.
          case PASSWORD, NAME ->
              view.sight().has("name")
                  ? isOwn && !(view.showsLogout() && landmarks.mostlyShowIn(view))
                  : isOwn && (landmarks.belongTo(view) ? !landmarks.mostlyShowIn(view) : !isInside);
          case OPENER -> !isInside;
          case CODE, SENT_CODE, DEVICE, PICKER, PROVIDERS, NEW_PASSWORD, CAPTCHA, STAY, CONSENT ->
              !isInside && !view.isAt(asked);
          case LONE_NAME, OTHER -> false;
        };
  }

  /** A page with nothing of the logged-in app on it needs only a slight sign to count as out. */
  private boolean seemsOut(PageView<?> view) {
    boolean slightSign =
        view.kind() == PageKind.LONE_NAME
            || view.kind() == PageKind.PROVIDERS
            || view.top().has("opener")
            || view.top().status() == 403
            || (landmarks.belongTo(view) && view.top().status() < 500);
    return slightSign && !view.showsLogout() && landmarks.areMissingFrom(view);
  }

  /**
   * Whether the page's own form asks for a name and a password, and keeps asking. That is the
   * plainest sign of being logged out.
   *
   * @param patient whether to wait for a form that has not been drawn yet
   */
  public boolean showsLoginForm(boolean patient) {
    for (Stopwatch waited = new Stopwatch(); !waited.isPast(NEVER_RESTS); ) {
      boolean shows =
          reader
              .next()
              .filter(view -> view.kind() == PageKind.PASSWORD && view.sight().has("name"))
              .filter(view -> trusted.test(view.frame().url()) && !view.showsLogout())
              .isPresent();
      if ((!shows && !patient) || reader.hasRested(NOTHING_COMES)) {
        return shows;
      }
    }
    return false;
  }
}
