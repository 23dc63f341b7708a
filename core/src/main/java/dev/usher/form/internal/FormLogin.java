package dev.usher.form.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.form.internal.LoginBrowser.Control;
import dev.usher.form.internal.LoginBrowser.Form;
import dev.usher.form.internal.PageView.Part;
import dev.usher.internal.Stopwatch;
import dev.usher.net.Origin;
import dev.usher.token.LoginForm;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One login through an app's pages: look, do one thing, look again. The password and the code are
 * each sent once, whatever happens. It is for one thread, and one use.
 */
public final class FormLogin {
  private static final Logger LOG = LoggerFactory.getLogger(FormLogin.class);
  private static final int MAX_ACTIONS = 60;
  private static final Duration GLANCE = Duration.ofMillis(100);
  private static final Duration MOMENT = Duration.ofMillis(500);
  private static final Duration WHILE = Duration.ofMillis(1500);

  /** A form may come by a timer, or over a socket, with no request to show for it. */
  private static final Duration LATE = Duration.ofSeconds(5);

  /**
   * Where a login ended.
   *
   * @param start the page from which the form was reached
   * @param url may hold a secret, as some apps keep their session's id there
   * @param sure whether the page leaves no doubt that the login was accepted
   */
  public record Arrival(String start, String url, Landmarks landmarks, boolean sure) {
    @Override
    public String toString() {
      return "Arrival";
    }
  }

  private enum Move {
    WAIT,
    ACTED,
    /** Waiting for a mailbox or a person, which the timeout does not count. */
    EXPECTING,
    ARRIVED
  }

  private final LoginBrowser browser;
  private final LoginForm form;
  private final FormCredentials credentials;
  private final Duration timeout;
  private final SecretGuard guard;
  private final PageReader<Form> reader;
  private final LoginProgress progress;
  private final OtherFactors factors;
  private Runnable onLoggedOutView = () -> {};
  private String start = "";
  private final Deque<String> fallbacks = new ArrayDeque<>();
  private @Nullable UsherException noFormAtFirst;
  private String logged = "";
  private @Nullable LastPage confirmed;
  private boolean patient;
  private int actions;

  /**
   * @param timeout how long each step may take
   */
  public FormLogin(
      LoginBrowser browser, LoginForm form, FormCredentials credentials, Duration timeout) {
    this.browser = browser;
    this.form = form;
    this.credentials = credentials;
    this.timeout = timeout;
    guard = new SecretGuard(credentials);
    progress = new LoginProgress(browser, credentials.username(), guard);
    PageReader.Order order =
        new PageReader.Order(
            credentials.username(),
            form.presses(),
            FormEntry.selectors(form),
            true,
            !credentials.hasPassword());
    reader = new PageReader<>(browser, order, guard::trusts);
    factors = new OtherFactors(credentials, progress, reader);
  }

  /** Says that the browser has the user's passkey, and how to count its signatures. */
  public FormLogin signingWith(IntSupplier signatures) {
    factors.signWith(signatures);
    return this;
  }

  /** Lets it ask a person for a code or an approval, and wait. */
  public FormLogin asking(PersonAtHand person) {
    factors.ask(person);
    return this;
  }

  /** Runs something just before each action on a page that is still logged out. */
  public FormLogin beforeLoggedOutActions(Runnable look) {
    onLoggedOutView = look;
    return this;
  }

  /** Names a further page to look at, should those before it lead to no form. */
  public FormLogin orElseAt(String url) {
    fallbacks.add(url);
    return this;
  }

  /**
   * Logs in from a page, and returns as soon as nothing more is asked. That is not yet proof: load
   * the state in a fresh context and ask a {@link LoginProbe}, or else call {@link #confirm()}.
   *
   * @throws UsherException {@code bad_credentials}, {@code locked}, {@code human_required} with the
   *     browser still on the page that needs one, {@code unsafe_destination}, {@code unreachable},
   *     {@code unexpected_response} or {@code timed_out}
   */
  public Arrival run(String url) {
    start = url;
    factors.begin();
    browser.visit(url);
    return arrival(proceed());
  }

  /**
   * Gives the page time to ask for more, and then throws unless the page itself is reason enough to
   * believe in the login.
   */
  public Arrival confirm() {
    patient = true;
    PageView<Form> view = proceed();
    LastPage last = new LastPage(view, start, progress);
    if (last.asksForMore()) {
      throw FormFailures.unknownStep(view, headed(view));
    }
    if (last.saysNo()) {
      throw progress.refusal(view);
    }
    confirmed = last;
    // An app that only hides its form would leave the password to whoever gets the page.
    view.all().forEach(part -> part.frame().call(PageReader.ASK, "null"));
    return arrival(view);
  }

  /**
   * For a {@link #confirm() confirmed} login whose state logs no other context in: throws unless
   * the page itself could be holding it.
   */
  public void requireLoginInPage() {
    LastPage last = Objects.requireNonNull(confirmed);
    if (!last.mayHoldLogin()) {
      throw progress.refusal(last.view());
    }
  }

  private Arrival arrival(PageView<Form> view) {
    return new Arrival(start, view.url(), progress.learn(view), progress.isPlainlyIn(view, start));
  }

  private PageView<Form> proceed() {
    Stopwatch sinceAction = new Stopwatch();
    String place = start.split("[?#;]", 2)[0];
    while (!sinceAction.isPast(timeout) && actions < MAX_ACTIONS) {
      Optional<PageView<Form>> seen = reader.next();
      if (factors.noticeSignature()) {
        reader.acted();
        continue;
      }
      if (seen.isEmpty()) {
        progress.throwIfUnsent();
        continue;
      }
      PageView<Form> view = seen.get();
      place = view.place();
      progress.see(view);
      // A mailed link may have its token in its path, and so may the pages after it.
      String summary = factors.hasFollowedLink() ? view.kind().name() : view.summary();
      if (!summary.equals(logged)) {
        logged = summary;
        LOG.debug("The login of {} sees {}", credentials.username(), summary);
      }
      Move move = move(view);
      if (move == Move.ARRIVED) {
        return view;
      }
      if (move == Move.ACTED) {
        actions++;
        reader.acted();
      }
      if (move != Move.WAIT) {
        sinceAction.restart();
      }
    }
    progress.throwIfUnsent();
    throw FormFailures.stuck(place, browser.answer() == LoginBrowser.AWAITED);
  }

  private Move move(PageView<Form> view) {
    if (!view.sight().badSelectors().isEmpty()) {
      throw new UsherException(
          ErrorCode.INVALID_CONFIG,
          "The login form's field %s is not a CSS selector. Correct it."
              .formatted(view.sight().badSelectors().get(0)));
    }
    if (view.url().startsWith("chrome-error:")) {
      throw guard.breach().orElseGet(() -> FormFailures.deadEnd(start));
    }
    if (browser.answer() == LoginBrowser.AWAITED && progress.hasSent()) {
      return Move.WAIT;
    }
    Optional<String> named = named(view);
    if (named.isPresent()) {
      return click(view, named.get());
    }
    if (progress.isEntering(view) && view.sight().codeBoxes() > 0) {
      return enter(view);
    }
    if (credentials.hasPassword() && progress.isOfferedPassword(view)) {
      return click(view, "usePassword");
    }
    return factors
        .advise(view)
        .map(advice -> follow(advice, view))
        .orElseGet(() -> progress.sentSecret() ? afterSecret(view) : beforeSecret(view));
  }

  private Move follow(OtherFactors.Advice advice, PageView<Form> view) {
    if (advice instanceof OtherFactors.Press press) {
      return click(view, press.role());
    }
    if (advice instanceof OtherFactors.TypeCode type) {
      entry(view).give(type.code());
      return enter(view);
    }
    if (advice instanceof OtherFactors.Follow follow) {
      browser.expectAnswer(guard);
      browser.visit(follow.link().reveal());
      return Move.ACTED;
    }
    if (advice instanceof OtherFactors.Doubt) {
      return awaitRefusal(view);
    }
    return advice instanceof OtherFactors.Expect ? Move.EXPECTING : Move.WAIT;
  }

  private FormEntry entry(PageView<Form> view) {
    return progress.entry(view, () -> new FormEntry(browser, form, credentials, guard, view));
  }

  /** What to do on each kind of page on the way to the password. */
  private Move beforeSecret(PageView<Form> view) {
    return switch (view.kind()) {
      case PASSWORD -> enter(view);
      case NAME -> progress.repeats(view) ? awaitRefusal(view) : enter(view);
      case LONE_NAME -> {
        if (progress.repeats(view)) {
          yield awaitRefusal(view);
        }
        yield progress.isEntering(view) || (view.sight().sparse() && reader.hasRested(WHILE))
            ? enter(view)
            : view.sight().sparse() ? Move.WAIT : seek(view);
      }
      case CODE -> progress.hasSent() ? enterCode(view) : seek(view);
      case SENT_CODE, DEVICE -> progress.hasSent() ? stopAtGate(view) : seek(view);
      case CAPTCHA, CONSENT -> view.sight().has("opener") ? seek(view) : stopAtGate(view);
      case PICKER -> view.sight().has("account") ? click(view, "account") : seek(view);
      case OPENER, PROVIDERS, NEW_PASSWORD, STAY, OTHER -> seek(view);
    };
  }

  /** What to do on each kind of page once a password or a code has gone off. */
  private Move afterSecret(PageView<Form> view) {
    if (progress.isInside(view)
        && (!view.sight().sparse() || new LastPage(view, start, progress).isAskedFor())) {
      return arrive(view);
    }
    return switch (view.kind()) {
      case PASSWORD -> progress.wantsMore(view) ? enter(view) : awaitRefusal(view);
      case NAME -> awaitRefusal(view);
      case CODE -> progress.sentCodeFor(view) ? awaitRefusal(view) : enterCode(view);
      case STAY -> click(view, "stay");
      case PICKER -> view.sight().has("account") ? click(view, "account") : stopAtGate(view);
      case SENT_CODE, NEW_PASSWORD, CAPTCHA, CONSENT, DEVICE -> stopAtGate(view);
      case OPENER, PROVIDERS, LONE_NAME, OTHER ->
          view.sight().sparse() && progress.asksOwnField(view) ? enter(view) : arrive(view);
    };
  }

  private Move enter(PageView<Form> view) {
    if (!progress.isEntering(view)) {
      // A script that is still on its way may be what sends the form.
      if (browser.isBusy() && !reader.hasStood(WHILE)) {
        return Move.WAIT;
      }
      // A modal notice keeps the keyboard from the fields too.
      if (view.sight().covered().contains("submit") && view.having("dismiss").isPresent()) {
        return click(view, "dismiss");
      }
      lookIfLoggedOut();
    }
    FormEntry entry = entry(view);
    return entry.fill(view) || entry.submit(view) ? Move.ACTED : Move.WAIT;
  }

  private Move enterCode(PageView<Form> view) {
    if (!credentials.hasTotp()) {
      throw FormFailures.needsPerson(
          view,
          "asks %s for a one-time code".formatted(credentials.username()),
          "Give the user's TOTP seed as totp.");
    }
    return enter(view);
  }

  /**
   * The form is still there, or is back. That is a refusal once the page has had time to move on.
   */
  private Move awaitRefusal(PageView<Form> view) {
    progress.makeSureOfClick(view);
    Duration doubt = progress.isToldNo(view) ? MOMENT : progress.isBack(view) ? WHILE : LATE;
    boolean isAtWork = !progress.isTurnedDown(view) && progress.isHeldUp(view);
    if (!reader.hasRested(doubt) || (isAtWork && !reader.hasStood(timeout.dividedBy(2)))) {
      return Move.WAIT;
    }
    if (view.sight().captcha() && view.sight().refusals().isEmpty()) {
      throw FormFailures.needsPerson(view, "has a CAPTCHA", "");
    }
    if (factors.forgives(view)) {
      return Move.ACTED;
    }
    throw progress.refusal(view);
  }

  private Move stopAtGate(PageView<Form> view) {
    if (!reader.hasRested(view.kind() == PageKind.CAPTCHA ? LATE : MOMENT)) {
      return Move.WAIT;
    }
    throw FormFailures.atGate(view, headed(view));
  }

  private String headed(PageView<Form> view) {
    String heading = view.sight().heading();
    return heading.isEmpty() ? "" : ", under " + guard.quote(heading);
  }

  /** No form shows: go towards one. */
  private Move seek(PageView<Form> view) {
    PageSight sight = view.sight();
    if (progress.hasSent() && progress.isTurnedDown(view)) {
      return awaitRefusal(view);
    }
    if (progress.asksOwnField(view)) {
      return enter(view);
    }
    if (sight.has("opener") && (view.kind() == PageKind.OPENER || reader.hasRested(MOMENT))) {
      return open(view);
    }
    if (view.having("dismiss").isPresent() && reader.hasRested(MOMENT)) {
      return click(view, "dismiss");
    }
    if (sight.has("menu")
        && !progress.hasSent()
        && progress.mayOpen()
        && reader.hasRested(MOMENT)) {
      return click(view, "menu");
    }
    boolean isSettled = view.top().status() >= 400 || view.kind() == PageKind.PROVIDERS;
    boolean mayBeLate = noFormAtFirst == null && (sight.sparse() || fallbacks.isEmpty());
    if (!reader.hasRested(mayBeLate && !isSettled ? LATE : WHILE)) {
      return Move.WAIT;
    }
    if (!sight.providers().isEmpty()) {
      throw FormFailures.needsPerson(
          view,
          "offers " + String.join(", ", sight.providers().stream().map(guard::quote).toList()),
          "Name the one to use in press.");
    }
    return lookElsewhere(view);
  }

  private Move lookElsewhere(PageView<Form> view) {
    if (progress.hasSent() || view.top().status() >= 500) {
      throw FormFailures.noForm(view);
    }
    if (noFormAtFirst == null) {
      noFormAtFirst = FormFailures.noForm(view);
      if (!fallbacks.isEmpty()) {
        // A person would go on from the first page, and not from a guess.
        fallbacks.add(start);
      }
    }
    if (!fallbacks.isEmpty()) {
      start = fallbacks.remove();
      browser.visit(start);
    }
    if (fallbacks.isEmpty()) {
      throw noFormAtFirst;
    }
    return Move.ACTED;
  }

  private Move open(PageView<Form> view) {
    PageSight sight = view.sight();
    if (sight.hiddenLink().startsWith("http") && progress.isFirst("follow " + sight.hiddenLink())) {
      lookIfLoggedOut();
      browser.visit(sight.hiddenLink());
      return Move.ACTED;
    }
    if (!sight.hiddenLink().isEmpty() || !progress.mayOpen()) {
      if (reader.hasRested(LATE)) {
        throw FormFailures.noForm(view);
      }
      return Move.WAIT;
    }
    return click(view, "opener");
  }

  /** A second click on one page waits until the first has plainly done nothing. */
  private Move click(PageView<Form> view, String role) {
    Part<Form> part =
        view.sight().has(role)
            ? new Part<>(view.frame(), view.sight())
            : view.having(role).orElseThrow();
    if (part.sight().covered().contains(role) && view.having("dismiss").isPresent()) {
      return click(view, "dismiss");
    }
    boolean isAgain = progress.hasClicked(part.sight(), role);
    if (!reader.hasRested(isAgain ? WHILE : Duration.ZERO)) {
      return Move.WAIT;
    }
    progress.clicking(part.sight(), role);
    lookIfLoggedOut();
    FormEntry.control(part.frame(), role).ifPresent(Control::click);
    return Move.ACTED;
  }

  /** The role of the first of the adapter's captions that shows and is still to be pressed. */
  private Optional<String> named(PageView<Form> view) {
    return IntStream.range(0, form.presses().size())
        .mapToObj(place -> "press" + place)
        .filter(
            role ->
                view.having(role)
                    .filter(it -> progress.mayPress(view, it, role, start))
                    .isPresent())
        .findFirst();
  }

  private void lookIfLoggedOut() {
    if (!progress.sentSecret()) {
      onLoggedOutView.run();
    }
  }

  private Move arrive(PageView<Form> view) {
    if (progress.isRefusedBy(view)) {
      return awaitRefusal(view);
    }
    boolean isSure = progress.isPlainlyIn(view, start) && (!patient || progress.isInside(view));
    boolean isLikely = view.kind() == PageKind.OTHER && isOnStartOrigin(view);
    Duration rest = isSure ? Duration.ZERO : isLikely && !patient ? GLANCE : WHILE;
    return reader.hasRested(rest) ? Move.ARRIVED : Move.WAIT;
  }

  private boolean isOnStartOrigin(PageView<Form> view) {
    return Origin.parse(view.url()).equals(Origin.parse(start));
  }
}
