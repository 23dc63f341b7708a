package dev.usher.session.internal.form;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.WaitUntilState;
import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.form.internal.FormCredentials;
import dev.usher.form.internal.FormLogin;
import dev.usher.form.internal.FormLogin.Arrival;
import dev.usher.form.internal.FormNotes;
import dev.usher.form.internal.PasskeyEnrolment;
import dev.usher.form.internal.PersonAtHand;
import dev.usher.net.Origin;
import dev.usher.session.internal.context.SessionContext;
import dev.usher.session.internal.context.StateCapture;
import dev.usher.session.internal.form.VirtualAuthenticator.Use;
import dev.usher.state.BrowserState;
import dev.usher.token.LoginForm;
import dev.usher.token.internal.passkey.UsersPasskey;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One form login, in a context that no agent sees. One thread uses it at a time. */
public final class PrivateLogin implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(PrivateLogin.class);

  /** What a login left, and what was learned about using it. */
  public record Outcome(BrowserState state, FormNotes notes) {
    static final Outcome UNMOVABLE = new Outcome(BrowserState.empty(), FormNotes.UNMOVABLE);
  }

  /**
   * The URLs of a login.
   *
   * @param start where to look for the form
   * @param home where the login must hold
   * @param asked the page that the caller wants, which is the next place to look for the form
   */
  public record Route(String start, String home, String asked) {
    /** Where else to look, ending with the two pages that lead to the form on most sites. */
    List<String> fallbacks() {
      String origin = Origin.of(start).toString();
      return Stream.of(asked, origin, origin + "/login")
          .map(url -> url.equals(origin) ? origin + "/" : url)
          .filter(url -> !FormNotes.isSame(url, start))
          .distinct()
          .toList();
    }
  }

  /**
   * What a login works with.
   *
   * @param origins those whose state is wanted, whether or not the login meets them
   * @param contexts makes unused contexts
   */
  public record Means(
      LoginForm form,
      Set<Origin> origins,
      Supplier<SessionContext> contexts,
      FormCheck check,
      Duration timeout) {}

  private final Means means;
  private final FormCredentials credentials;
  private final SessionContext context;
  private final PlaywrightLoginBrowser browser;
  private final FormLogin login;
  private final @Nullable UsersPasskey passkey;
  private @Nullable VirtualAuthenticator authenticator;
  private String home = "";
  private @Nullable Arrival first;
  private BrowserState early = BrowserState.empty();

  public PrivateLogin(Means means, FormCredentials credentials) {
    this.means = means;
    this.credentials = credentials;
    context = means.contexts().get();
    context.playwright().setDefaultTimeout((double) means.timeout().toMillis());
    browser =
        new PlaywrightLoginBrowser(
            context.playwright(), url -> context.navigate(url, WaitUntilState.DOMCONTENTLOADED));
    login = new FormLogin(browser, means.form(), credentials, means.timeout());
    passkey = credentials.passkey().orElse(null);
  }

  /** Lets the login ask a person for a code or an approval. */
  public PrivateLogin asking(PersonAtHand person) {
    login.asking(person);
    return this;
  }

  private Arrival run(String start) {
    if (passkey != null && passkey.exists()) {
      login.signingWith(
          plugIn(credentials.hasPassword() ? Use.WHEN_ASKED : Use.WHEN_OFFERED)::ceremonies);
    } else if (passkey != null && !credentials.hasPassword() && credentials.mail().isEmpty()) {
      throw new UsherException(
          ErrorCode.CREDENTIAL_UNAVAILABLE,
          "No passkey is stored for %s in this env. Run `usher passkey add` for it."
              .formatted(credentials.username()));
    }
    return step(() -> login.run(start));
  }

  private VirtualAuthenticator plugIn(Use use) {
    authenticator =
        new VirtualAuthenticator(
            context.playwright(), Objects.requireNonNull(passkey), this::isTrusted, use);
    return authenticator;
  }

  /** Whether the login used the passkey. */
  public boolean hasSigned() {
    return authenticator != null && authenticator.ceremonies() > 0;
  }

  /** Goes on from a login to have the site register a passkey, which is stored. */
  public void addPasskey(String page, List<String> presses) {
    VirtualAuthenticator maker = plugIn(Use.MAKE);
    context
        .playwright()
        .onDialog(
            dialog -> {
              if (dialog.type().equals("prompt")) {
                dialog.accept(PasskeyEnrolment.KEY_NAME);
              } else {
                dialog.dismiss();
              }
            });
    new PasskeyEnrolment(browser, credentials, presses, () -> maker.ceremonies() > 0)
        .run(page, means.timeout());
  }

  /** Logs in for the sake of this very context. */
  public Outcome logInHere(String start) {
    new Route(start, start, start).fallbacks().forEach(login::orElseAt);
    run(start);
    step(login::confirm);
    return Outcome.UNMOVABLE;
  }

  /**
   * Logs in. If the page leaves no doubt that it did, this gives the state, which has not been
   * tried in another context.
   */
  public Optional<Outcome> logIn(Route route) {
    route.fallbacks().forEach(login::orElseAt);
    Arrival arrival = run(route.start());
    first = arrival;
    home = FormNotes.isSame(arrival.start(), route.asked()) ? route.asked() : route.home();
    early = stateOf(context);
    return Optional.of(new Outcome(early, new FormNotes(arrival.landmarks(), true, null)))
        .filter(unused -> arrival.sure() && !early.isEmpty());
  }

  /** Finds out, in fresh contexts, whether and where the state of {@link #logIn} works. */
  public Outcome prove() {
    Arrival arrival = Objects.requireNonNull(first);
    // Only the page that led to the form is known to look different when logged out.
    boolean trialCanTell = arrival.sure() || FormNotes.isSame(home, arrival.start());
    return trialCanTell ? tryOut(early, home, arrival).orElseGet(this::lookAgain) : lookAgain();
  }

  /**
   * Goes on after a state has failed. The page may not have finished, or may be no login at all,
   * which throws.
   */
  public Outcome lookAgain() {
    Arrival last = step(login::confirm);
    BrowserState state = stateOf(context);
    boolean endedElsewhere =
        !state.isEmpty() && !FormNotes.isSame(last.url(), home) && isTrusted(last.url());
    // Another open may have seen the first state fail on another page, so it is tried here too.
    return tryOut(state, home, last)
        .or(
            () ->
                endedElsewhere && needsState(last)
                    ? tryOut(state, last.url(), last)
                    : Optional.empty())
        .orElseGet(
            () -> {
              login.requireLoginInPage();
              return Outcome.UNMOVABLE;
            });
  }

  /** An address that is logged in by itself holds the login's id, and is not for sharing. */
  private boolean needsState(Arrival arrival) {
    try (SessionContext bare = means.contexts().get()) {
      return !means.check().isLoggedIn(bare, arrival.url(), arrival.landmarks());
    }
  }

  private Optional<Outcome> tryOut(BrowserState state, String url, Arrival arrival) {
    if (state.isEmpty()) {
      return Optional.empty();
    }
    try (SessionContext trial = means.contexts().get()) {
      trial.inject(state);
      if (!means.check().isLoggedIn(trial, url, arrival.landmarks())) {
        return Optional.empty();
      }
      FormNotes.Detour detour = url.equals(home) ? null : new FormNotes.Detour(home, url);
      // The trial's page may have spent a token as it loaded, and got the next one.
      BrowserState latest = stateOf(trial);
      return Optional.of(
          new Outcome(
              latest.isEmpty() ? state : latest, new FormNotes(arrival.landmarks(), true, detour)));
    }
  }

  private Arrival step(Supplier<Arrival> work) {
    try {
      return work.get();
    } catch (RuntimeException e) {
      // A browser that has died looks like a page that never answers.
      context.checkOpen();
      throw e;
    }
  }

  /** All that the login's own context holds. */
  public BrowserState state() {
    return stateOf(context);
  }

  private BrowserState stateOf(SessionContext source) {
    Set<Origin> wanted = new HashSet<>(means.origins());
    browser.origins().stream().filter(origin -> isTrusted(origin.toString())).forEach(wanted::add);
    var captured = StateCapture.of(source, wanted);
    captured.leftOut().forEach(item -> LOG.debug("A form login leaves out {}", item));
    return captured.state();
  }

  private boolean isTrusted(String url) {
    return credentials.objection(url).isEmpty();
  }

  /** Gives up the context, at the login's last page. The caller then owns it. */
  public SessionContext release() {
    if (authenticator != null) {
      authenticator.close();
    }
    browser.close();
    List<Page> tabs = context.tabs();
    if (!tabs.isEmpty()) {
      context.select(tabs.get(tabs.size() - 1));
    }
    context.link().fence().forgetPast();
    return context;
  }

  @Override
  public void close() {
    context.close();
  }
}
