package dev.usher.form.internal;

import static dev.usher.token.internal.mail.ExpectedMail.Part.CODE;
import static dev.usher.token.internal.mail.ExpectedMail.Part.LINK;

import dev.usher.form.internal.LoginBrowser.Form;
import dev.usher.net.Origin;
import dev.usher.secret.Secret;
import dev.usher.token.internal.mail.ExpectedMail;
import dev.usher.token.internal.mail.ExpectedMail.Found;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a login that are neither a password nor a TOTP code: a passkey, a code or a link
 * that comes by mail, and a code or an approval that only a person can give. It has the first word
 * on each page, and gives nothing if the page is none of its business.
 */
final class OtherFactors {
  private static final Duration MOMENT = Duration.ofMillis(500);
  private static final Duration CEREMONY = Duration.ofSeconds(5);
  private static final int MOST_PERSONS_CODES = 3;

  /** What the login should do now. */
  sealed interface Advice {}

  /** Look again. */
  record Wait() implements Advice {}

  /** Look again, and do not count this time: a mailbox or a person has a deadline of its own. */
  record Expect() implements Advice {}

  record Press(String role) implements Advice {}

  record TypeCode(Secret code) implements Advice {}

  record Follow(Secret link) implements Advice {}

  /** The last step has not led on. */
  record Doubt() implements Advice {}

  private final FormCredentials credentials;
  private final LoginProgress progress;
  private final PageReader<Form> reader;
  private Optional<ExpectedMail> mail = Optional.empty();
  private @Nullable IntSupplier signatures;
  private @Nullable PersonAtHand person;
  private int signed;
  private @Nullable String link;
  private boolean codeWasPersons;
  private int refusals;

  OtherFactors(FormCredentials credentials, LoginProgress progress, PageReader<Form> reader) {
    this.credentials = credentials;
    this.progress = progress;
    this.reader = reader;
  }

  void signWith(IntSupplier count) {
    signatures = count;
  }

  void ask(PersonAtHand atHand) {
    person = atHand;
  }

  /** Notes where the mailbox stands, before the first page can cause a message. */
  void begin() {
    mail = credentials.mail();
  }

  /** Takes in a signature that was made since the last look, and says whether one was. */
  boolean noticeSignature() {
    int before = signed;
    signed = signatures == null ? 0 : signatures.getAsInt();
    if (signed > before) {
      progress.proved("passkey");
    }
    return signed > before;
  }

  boolean hasFollowedLink() {
    return link != null;
  }

  Optional<Advice> advise(PageView<Form> view) {
    if (progress.isInside(view) || progress.isEntering(view)) {
      return Optional.empty();
    }
    return afterLink(view)
        .or(() -> byPasskey(view))
        .or(() -> byCode(view))
        .or(() -> byLink(view))
        .or(() -> byApproval(view))
        .or(() -> withoutPassword(view));
  }

  /** A link's page may want a press, so that a mail scanner's visit does not spend the link. */
  private Optional<Advice> afterLink(PageView<Form> view) {
    return link != null
            && view.isAt(link)
            && view.sight().has("onward")
            && !progress.hasClicked(view.sight(), "onward")
        ? Optional.of(new Press("onward"))
        : Optional.empty();
  }

  private Optional<Advice> byPasskey(PageView<Form> view) {
    PageSight sight = view.sight();
    if (signatures == null || view.showsLogout()) {
      return Optional.empty();
    }
    if (signed > 0) {
      // The app itself may have a page about passkeys.
      return sight.sparse()
              && !sight.logoutInMenu()
              && (sight.has("passkey") || sight.elsewhere().keyed())
          ? Optional.of(new Doubt())
          : Optional.empty();
    }
    boolean isDue =
        credentials.hasPassword()
            ? progress.sentSecret() && view.kind() != PageKind.PASSWORD && sight.sparse()
            : true;
    if (!isDue || (view.kind() == PageKind.CODE && credentials.hasTotp())) {
      return Optional.empty();
    }
    if (sight.has("passkey") && !progress.hasClicked(sight, "passkey")) {
      // The page's script may be about to ask by itself, or may not yet be listening.
      return Optional.of(reader.hasRested(MOMENT) ? new Press("passkey") : new Wait());
    }
    boolean mayAsk = sight.has("passkey") || sight.elsewhere().keyed();
    return mayAsk && !reader.hasRested(CEREMONY) ? Optional.of(new Wait()) : Optional.empty();
  }

  private Optional<Advice> byCode(PageView<Form> view) {
    boolean isSent =
        view.kind() == PageKind.SENT_CODE
            || (view.kind() == PageKind.CODE && !credentials.hasTotp());
    if (!isSent || !progress.hasSent() || (mail.isEmpty() && person == null)) {
      return Optional.empty();
    }
    if (progress.sentCodeFor(view)) {
      return Optional.of(new Doubt());
    }
    if (mail.isPresent()
        && (view.kind() == PageKind.SENT_CODE || !view.sight().elsewhere().fromApp())) {
      return Optional.of(
          fromMail(mail.get().poll(link == null ? List.of(CODE, LINK) : List.of(CODE))));
    }
    if (!reader.hasRested(MOMENT)) {
      return Optional.of(new Wait());
    }
    return asking(view, true)
        .map(
            asked -> {
              Optional<Secret> code = asked.answer();
              codeWasPersons = code.isPresent();
              return code.<Advice>map(TypeCode::new).orElseGet(Expect::new);
            });
  }

  private Optional<Advice> byLink(PageView<Form> view) {
    if (mail.isEmpty() || link != null || !progress.hasSent() || view.showsLogout()) {
      return Optional.empty();
    }
    boolean asksNothing =
        switch (view.kind()) {
          case NAME, LONE_NAME -> progress.lastWasOn(view);
          case DEVICE, OPENER, OTHER -> true;
          default -> false;
        };
    // With no password, a name that has gone off can have led to nothing else.
    boolean isExpected =
        view.sight().elsewhere().mailed() || (!credentials.hasPassword() && !progress.sentSecret());
    if (!asksNothing || !isExpected || progress.isTurnedDown(view)) {
      return Optional.empty();
    }
    if (progress.onlySwitchedForms(view)) {
      progress.takeBackLast();
      return Optional.empty();
    }
    progress.makeSureOfClick(view);
    // A box for a code may be on its way, and is the surer of the two.
    return Optional.of(
        reader.hasRested(MOMENT) ? fromMail(mail.get().poll(List.of(LINK))) : new Wait());
  }

  private Advice fromMail(Optional<Found> found) {
    if (found.isEmpty()) {
      return new Expect();
    }
    Secret value = found.get().value();
    if (found.get().part() == CODE) {
      return new TypeCode(value);
    }
    link = value.reveal();
    progress.proved("mailed link");
    return new Follow(value);
  }

  private Optional<Advice> byApproval(PageView<Form> view) {
    if (person == null
        || !progress.hasSent()
        || !view.sight().elsewhere().pushed()
        || view.showsLogout()) {
      return Optional.empty();
    }
    if (!reader.hasStood(MOMENT)) {
      return Optional.of(new Wait());
    }
    return asking(view, false)
        .map(
            asked -> {
              asked.answer();
              return new Expect();
            });
  }

  private Optional<PersonAtHand> asking(PageView<Form> view, boolean wantsCode) {
    PageSight.Elsewhere page = view.sight().elsewhere();
    String url = view.frame().url();
    if (person == null || credentials.objection(url).isPresent()) {
      return Optional.empty();
    }
    var question =
        new PersonAtHand.Question(
            Origin.of(url),
            credentials.username(),
            wantsCode,
            progress.unquoted(page.note()),
            wantsCode ? "" : page.number(),
            refusals);
    if (!person.ask(question)) {
      person = null;
    }
    return Optional.ofNullable(person);
  }

  private Optional<Advice> withoutPassword(PageView<Form> view) {
    if (credentials.hasPassword() || view.kind() != PageKind.PASSWORD) {
      return Optional.empty();
    }
    if (progress.sentSecret()) {
      return Optional.of(new Doubt());
    }
    if (mail.isPresent() && view.sight().has("byMail") && progress.isFirst("choose mail")) {
      return Optional.of(new Press("byMail"));
    }
    if (!reader.hasRested(CEREMONY)) {
      return Optional.of(new Wait());
    }
    throw FormFailures.needsPerson(
        view,
        "asks %s for a password".formatted(credentials.username()),
        "Give the user one, or name in press the button that leads to another way in.");
  }

  /**
   * Whether the step that the site has turned down may be tried again, which is so for a code that
   * a person typed. Their slip says nothing of the password, and so must not start its cool-down.
   */
  boolean forgives(PageView<Form> view) {
    if (!codeWasPersons) {
      return false;
    }
    codeWasPersons = false;
    if (++refusals >= MOST_PERSONS_CODES || view.sight().codeBoxes() == 0) {
      throw FormFailures.needsPerson(view, "did not accept the code that a person gave", "");
    }
    progress.takeBackLast();
    return true;
  }
}
