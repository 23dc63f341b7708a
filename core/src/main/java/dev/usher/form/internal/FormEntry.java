package dev.usher.form.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.form.internal.LoginBrowser.Control;
import dev.usher.form.internal.LoginBrowser.Form;
import dev.usher.form.internal.PageView.Part;
import dev.usher.internal.Stopwatch;
import dev.usher.secret.Secret;
import dev.usher.token.LoginForm;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fills in one step of a login and sends it, once. Each call does what the page now allows, and the
 * next look shows whether that held: a script that starts late may wipe a field, or move the focus.
 */
final class FormEntry {
  private static final int MAX_TYPINGS = 3;
  private static final Duration SENDS_ITSELF = Duration.ofMillis(400);
  private static final Duration ENABLES = Duration.ofSeconds(2);
  private static final Duration SOLVES_ITSELF = Duration.ofSeconds(3);
  private static final Duration CLICK_ARRIVES = Duration.ofSeconds(1);

  private final LoginBrowser browser;
  private final LoginForm form;
  private final FormCredentials credentials;
  private final SecretGuard guard;
  private final PageSight first;
  private final String url;
  private final Map<String, Integer> typings = new HashMap<>();
  private final Stopwatch sinceAction = new Stopwatch();
  private @Nullable Secret given;
  private @Nullable String code;
  private boolean sent;
  private boolean mayHaveMissed;

  FormEntry(
      LoginBrowser browser,
      LoginForm form,
      FormCredentials credentials,
      SecretGuard guard,
      PageView<Form> view) {
    this.browser = browser;
    this.form = form;
    this.credentials = credentials;
    this.guard = guard;
    first = view.sight();
    url = view.frame().url();
  }

  /** The adapter's own selectors, in the order of the roles {@code field0} and on. */
  static List<String> selectors(LoginForm form) {
    return Stream.concat(form.fields().keySet().stream(), form.credentialFields().keySet().stream())
        .toList();
  }

  static Optional<Control> control(Form frame, String role) {
    return frame.control(PageReader.ASK, PageReader.role(role));
  }

  /** The step as it was before anything was typed. */
  PageSight first() {
    return first;
  }

  String url() {
    return url;
  }

  /** Whether the page is still at this step, in the same document. */
  boolean isStill(PageView<Form> view) {
    PageSight now = view.sight();
    return now.document().equals(first.document())
        && now.kind() == first.kind()
        && (now.codeBoxes() == 0 || first.codeBoxes() > 0);
  }

  /** Whether the form has gone off, or has what a page that sends it by itself waits for. */
  boolean isSent() {
    return sent;
  }

  /** Has it type a code that came by mail or from a person, and not the user's TOTP. */
  void give(Secret sentCode) {
    given = sentCode;
  }

  boolean typedCode() {
    return code != null;
  }

  boolean typedPassword() {
    return typings.containsKey("password");
  }

  /** Types what is missing, and says whether anything was. */
  boolean fill(PageView<Form> view) {
    PageSight sight = view.sight();
    Form frame = view.frame();
    if (!sight.action().isEmpty() && sight.action().startsWith("http")) {
      guard.require(sight.action());
    }
    boolean typed = put(view, "name", credentials::username);
    if (sight.has("standIn") && typings.putIfAbsent("standIn", 1) == null) {
      control(frame, "standIn").ifPresent(Control::click);
      return true;
    }
    List<String> selectors = selectors(form);
    for (int place = 0; place < selectors.size(); place++) {
      String selector = selectors.get(place);
      String credential = form.credentialFields().get(selector);
      typed |=
          put(
              view,
              "field" + place,
              () ->
                  credential == null
                      ? form.fields().getOrDefault(selector, "")
                      : secret(frame, credential));
    }
    typed |= put(view, "password", () -> secret(frame, "password"));
    return typeCode(view) || typed;
  }

  private String secret(Form frame, String name) {
    String text = guard.release(credentials.credential(name, frame.url()));
    frame.guard(guard);
    return text;
  }

  private boolean put(PageView<Form> view, String role, Supplier<String> text) {
    PageSight sight = view.sight();
    int before = typings.getOrDefault(role, 0);
    // What a page put in a password field, or in one of the adapter's, is not what belongs there.
    boolean holds = sight.filled().contains(role) && (before > 0 || role.equals("name"));
    if (!sight.has(role) || sight.disabled().contains(role) || holds || before >= MAX_TYPINGS) {
      return false;
    }
    Optional<Control> field = approved(view.frame(), role);
    if (field.isPresent()) {
      typings.put(role, before + 1);
      if (before == 0) {
        field.get().fill(text.get());
      } else {
        field.get().type(text.get());
      }
    }
    sinceAction.restart();
    return true;
  }

  /** The element is taken first: it dies with its document, so the address cannot change after. */
  private Optional<Control> approved(Form frame, String role) {
    Optional<Control> control = control(frame, role);
    guard.require(frame.url());
    return control;
  }

  private boolean typeCode(PageView<Form> view) {
    int boxes = view.sight().codeBoxes();
    if (boxes == 0 || code != null || (given == null && !credentials.hasTotp())) {
      return false;
    }
    guard.require(view.frame().url());
    String whole =
        guard.releaseCode(
            given != null ? given : credentials.credential("totp", view.frame().url()));
    String digits = boxes > 1 ? whole.replace("-", "") : whole;
    code = digits;
    view.frame().guard(guard);
    browser.expectAnswer(guard);
    int each = Math.max(1, digits.length() / boxes);
    for (int box = 0; box < boxes && box * each < digits.length(); box++) {
      String part =
          digits.substring(box * each, box == boxes - 1 ? digits.length() : (box + 1) * each);
      approved(view.frame(), "code" + box).ifPresent(field -> field.type(part));
    }
    sinceAction.restart();
    return true;
  }

  /** Sends the filled form if the page is ready for that, and says whether it did anything. */
  boolean submit(PageView<Form> view) {
    PageSight sight = view.sight();
    if (code != null && hasSentItself(sight)) {
      sent = true;
      return true;
    }
    if ((code != null && !sinceAction.isPast(SENDS_ITSELF))
        || (sight.captcha() && !sinceAction.isPast(SOLVES_ITSELF))) {
      return false;
    }
    if (sight.captcha()) {
      throw FormFailures.needsPerson(view, "has a CAPTCHA", "");
    }
    if (isLocked(sight) && !sinceAction.isPast(ENABLES)) {
      return false;
    }
    requireComplete(view);
    boolean isCovered = sight.covered().contains("submit");
    Optional<Part<Form>> notice = view.having("dismiss").filter(unused -> isCovered);
    if (notice.isPresent() && typings.merge("dismiss", 1, Integer::sum) <= MAX_TYPINGS) {
      control(notice.get().frame(), "dismiss").ifPresent(Control::click);
      return true;
    }
    browser.expectAnswer(guard);
    sent = true;
    sinceAction.restart();
    if (sight.has("submit") && !isCovered && !sight.disabled().contains("submit")) {
      mayHaveMissed = true;
      control(view.frame(), "submit").ifPresent(Control::click);
    } else {
      pressEnter(view);
    }
    return true;
  }

  /** Presses Enter if the page shows that the click never reached a button that was moving. */
  void makeSureOfClick(PageView<Form> view) {
    if (mayHaveMissed && isStill(view) && sinceAction.isPast(CLICK_ARRIVES)) {
      mayHaveMissed = false;
      if (!hasSentItself(view.sight())) {
        pressEnter(view);
      }
    }
  }

  private boolean hasSentItself(PageSight sight) {
    return sight.sends() > first.sends()
        || browser.answer() != LoginBrowser.NO_ANSWER
        || !first.complaints().containsAll(sight.complaints())
        || (code != null && !sight.filled().contains("code0"));
  }

  private static boolean isLocked(PageSight sight) {
    return Stream.of("name", "password", "submit").anyMatch(sight.disabled()::contains);
  }

  private void requireComplete(PageView<Form> view) {
    PageSight sight = view.sight();
    if (!sight.lacking().isEmpty()) {
      throw FormFailures.needsPerson(
          view,
          "wants something else in " + guard.quote(sight.lacking()),
          "Check the user name, give the field under form.fields, or name a checkbox in press.");
    }
    if (sight.has("password") && !sight.filled().contains("password")) {
      throw new UsherException(
          ErrorCode.UNEXPECTED_RESPONSE,
          "The password field at %s takes no text, so nothing was sent. Let a person log in."
              .formatted(view.place()));
    }
  }

  private void pressEnter(PageView<Form> view) {
    Stream.of("code" + (view.sight().codeBoxes() - 1), "password", "name")
        .filter(view.sight().filled()::contains)
        .findFirst()
        .or(() -> view.sight().filled().stream().filter(role -> role.startsWith("field")).findAny())
        .or(() -> Optional.of("name"))
        .flatMap(role -> control(view.frame(), role))
        .ifPresent(Control::pressEnter);
  }
}
