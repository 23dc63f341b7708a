package dev.usher.form.internal;

import dev.usher.ErrorCode;
import dev.usher.UsherException;
import dev.usher.form.internal.LoginBrowser.Control;
import dev.usher.form.internal.LoginBrowser.Form;
import dev.usher.internal.Stopwatch;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gets a site to make a passkey, from a page of its settings in a browser that is logged in. */
public final class PasskeyEnrolment {
  /** What the key is called in the site's list. */
  public static final String KEY_NAME = "Usher";

  private static final Duration MOMENT = Duration.ofMillis(500);
  private static final Duration WHILE = Duration.ofSeconds(2);
  private static final Duration LATE = Duration.ofSeconds(5);
  private static final int MOST_PRESSES = 8;

  private final LoginBrowser browser;
  private final List<String> presses;
  private final SecretGuard guard;
  private final BooleanSupplier isMade;
  private final PageReader<Form> reader;
  private final Set<String> pressed = new HashSet<>();
  private List<String> earlierComplaints = List.of();

  /**
   * @param presses captions to press, besides those that plainly add a passkey
   * @param isMade whether the authenticator has made a key
   */
  public PasskeyEnrolment(
      LoginBrowser browser,
      FormCredentials credentials,
      List<String> presses,
      BooleanSupplier isMade) {
    this.browser = browser;
    this.presses = presses;
    this.isMade = isMade;
    guard = new SecretGuard(credentials);
    reader =
        new PageReader<>(
            browser,
            new PageReader.Order(credentials.username(), presses, List.of(), true, false),
            guard::trusts);
  }

  /**
   * Returns once a key is made, and the page has come to rest. Only a login can show that the site
   * has kept it.
   *
   * @throws UsherException {@code unexpected_response} if no key was made
   */
  public void run(String url, Duration timeout) {
    browser.visit(url);
    Stopwatch sincePress = new Stopwatch();
    String place = url.split("[?#;]", 2)[0];
    while (!sincePress.isPast(timeout) && pressed.size() < MOST_PRESSES) {
      Optional<PageView<Form>> seen = reader.next();
      boolean made = isMade.getAsBoolean();
      if (made && pressed.add("made")) {
        reader.acted();
      }
      if (seen.isEmpty() || !reader.hasRested(MOMENT)) {
        continue;
      }
      PageView<Form> view = seen.get();
      place = view.place();
      if (press(view, made)) {
        reader.acted();
        sincePress.restart();
      } else if (!made && reader.hasRested(LATE)) {
        throw noKey(view);
      } else if (made && reader.hasRested(WHILE)) {
        return;
      }
    }
    throw FormFailures.stuck(place, false);
  }

  /** Once the key is made, all that a site may still want is a name for it. */
  private boolean press(PageView<Form> view, boolean made) {
    PageSight sight = view.sight();
    boolean wantsName = sight.has("keyName") && !sight.filled().contains("keyName");
    Optional<String> role =
        Stream.concat(
                IntStream.range(0, presses.size()).mapToObj(place -> "press" + place),
                Stream.of("enrol"))
            .filter(
                it ->
                    sight.has(it)
                        && (!made || !it.equals("enrol") || (wantsName && sight.sparse())))
            .filter(
                it ->
                    pressed.add(
                        String.join(
                            " ",
                            it,
                            sight.document(),
                            sight.heading(),
                            "" + sight.sparse(),
                            "" + made)))
            .findFirst();
    if (role.isEmpty()) {
      return false;
    }
    earlierComplaints = sight.complaints();
    if (wantsName) {
      FormEntry.control(view.frame(), "keyName").ifPresent(field -> field.fill(KEY_NAME));
    }
    FormEntry.control(view.frame(), role.get()).ifPresent(Control::click);
    return true;
  }

  private UsherException noKey(PageView<Form> view) {
    Optional<String> says =
        view.sight().complaints().stream()
            .filter(line -> !earlierComplaints.contains(line))
            .findFirst()
            .map(line -> " The page says " + guard.quote(line) + ".");
    String advice =
        view.url().matches("\\w+://(\\[|[\\d.]+[:/]).*")
            ? "WebAuthn needs a host name such as localhost, not an address."
            : view.kind() == PageKind.PASSWORD && view.sight().sparse()
                ? "It asks for the password again, which Usher sends only once. Start the login form at that page."
                : "Name the page that adds one with --at, and its buttons with --press.";
    return new UsherException(
        ErrorCode.UNEXPECTED_RESPONSE,
        "No passkey was made at %s.%s %s".formatted(view.place(), says.orElse(""), advice));
  }
}
