package dev.usher.form.internal;

import dev.usher.UsherException;
import dev.usher.form.internal.LoginBrowser.Form;
import dev.usher.form.internal.PageView.Part;
import dev.usher.net.Origin;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one login has seen and sent so far, and what a page means in the light of that. */
final class LoginProgress {
  private static final int MAX_OPENINGS = 6;

  private final LoginBrowser browser;
  private final String username;
  private final SecretGuard guard;
  private final List<FormEntry> sent = new ArrayList<>();
  private final Set<String> done = new HashSet<>();
  private final Set<String> loggedOutLandmarks = new HashSet<>();
  private final Set<String> earlierDocuments = new HashSet<>();
  private @Nullable FormEntry entry;
  private @Nullable String proof;
  private int sentBeforeProof;
  private boolean logoutMeansNothing;
  private boolean menuMeansNothing;
  private boolean nameMeansNothing;
  private int openings;

  LoginProgress(LoginBrowser browser, String username, SecretGuard guard) {
    this.browser = browser;
    this.username = username;
    this.guard = guard;
  }

  /** Takes in each look, before anything is done about it. */
  void see(PageView<Form> view) {
    if (entry != null && (entry.isSent() || !entry.isStill(view))) {
      // A form may send itself at the last digit of a code, or at the last letter of a password.
      boolean wentOff = entry.typedCode() || browser.answer() != LoginBrowser.NO_ANSWER;
      if (entry.isSent() || (wentOff && (entry.typedCode() || entry.typedPassword()))) {
        sent.add(entry);
      }
      entry = null;
    }
    if (view.sight().stopped()) {
      throw SecretGuard.inUrl(view.frame().url());
    }
    if (!sentSecret()) {
      for (Part<Form> part : view.all()) {
        loggedOutLandmarks.addAll(part.sight().landmarks());
        loggedOutLandmarks.addAll(part.sight().hiddenLandmarks());
        earlierDocuments.add(part.sight().document());
        logoutMeansNothing |= part.sight().logout();
        menuMeansNothing |= part.sight().logout() || part.sight().logoutInMenu();
        nameMeansNothing |= part.sight().greets();
      }
    }
  }

  /** The entry that is under way on this page, or a new one. */
  FormEntry entry(PageView<Form> view, Supplier<FormEntry> begin) {
    if (entry == null || !entry.isStill(view)) {
      entry = begin.get();
      browser.expectAnswer(guard);
    }
    return entry;
  }

  boolean isEntering(PageView<Form> view) {
    return entry != null && entry.isStill(view);
  }

  boolean hasSent() {
    return !sent.isEmpty() || proof != null;
  }

  boolean sentSecret() {
    return proof != null || sent.stream().anyMatch(it -> it.typedPassword() || it.typedCode());
  }

  /** Notes that something other than a form has vouched for the user, such as a "passkey". */
  void proved(String by) {
    proof = by;
    sentBeforeProof = sent.size();
  }

  /** Whether this page's code has been sent. A site may want one by mail and one from an app. */
  boolean sentCodeFor(PageView<Form> view) {
    boolean wantsSent = view.kind() == PageKind.SENT_CODE;
    return sent.stream()
            .anyMatch(
                it -> it.typedCode() && wantsSent == (it.first().kind() == PageKind.SENT_CODE))
        || last()
            .filter(it -> it.typedCode() && (view.isAt(it.url()) && isTurnedDown(view)))
            .isPresent();
  }

  /** Whether the last step was sent from this page's origin. */
  boolean lastWasOn(PageView<Form> view) {
    return last()
        .filter(it -> Origin.parse(it.url()).equals(Origin.parse(view.frame().url())))
        .isPresent();
  }

  /** Whether a button that seemed to send a mail has only led to the form that does. */
  boolean onlySwitchedForms(PageView<Form> view) {
    return view.kind() == PageKind.NAME
        && browser.answer() == LoginBrowser.NO_ANSWER
        && last()
            .filter(
                it ->
                    it.first().has("byMail")
                        && !it.first().landmarks().equals(view.sight().landmarks()))
            .isPresent()
        && isFirst("switch forms");
  }

  /** Lets the last step be made again. */
  void takeBackLast() {
    sent.remove(sent.size() - 1);
  }

  String unquoted(String pagesWords) {
    return guard.clean(pagesWords);
  }

  /** Whether this step was sent before. An identity provider may well ask for the name again. */
  boolean repeats(PageView<Form> view) {
    Optional<FormEntry> last = last().filter(it -> it.first().kind() == view.kind());
    return last.isPresent()
        && (view.isAt(last.get().url())
            || last.get().isStill(view)
            || !newComplaints(view).isEmpty()
            || sent.size() > 2);
  }

  /**
   * Whether a password form is a further step and no refusal: it has grown a box for the code, or
   * follows a code that came first.
   */
  boolean wantsMore(PageView<Form> view) {
    boolean hasGrown =
        view.sight().codeBoxes() > 0
            && view.sight().refusals().isEmpty()
            && sent.stream().allMatch(it -> it.first().codeBoxes() == 0);
    return isEntering(view) || hasGrown || sent.stream().noneMatch(FormEntry::typedPassword);
  }

  /** Whether a page shows one of the adapter's own fields, which no step has sent yet. */
  boolean asksOwnField(PageView<Form> view) {
    return view.sight().controls().stream()
        .filter(role -> role.startsWith("field"))
        .anyMatch(role -> sent.stream().noneMatch(it -> it.first().has(role)));
  }

  /** Whether the page after the name leads with another way in, and offers the password too. */
  boolean isOfferedPassword(PageView<Form> view) {
    return hasSent()
        && !sentSecret()
        && view.sight().has("usePassword")
        && !hasClicked(view.sight(), "usePassword");
  }

  boolean formWasAt(String url) {
    return sent.stream().anyMatch(it -> PageView.pageOf(it.url()).equals(PageView.pageOf(url)));
  }

  void makeSureOfClick(PageView<Form> view) {
    last().ifPresent(it -> it.makeSureOfClick(view));
  }

  /** Whether the page shows a way to log out, as no page did before the password. */
  boolean isInside(PageView<Form> view) {
    return sentSecret()
        && view.showsLogout()
        && !logoutMeansNothing
        && last().filter(it -> it.isStill(view)).isEmpty();
  }

  /**
   * Whether the page leaves no doubt that the login was accepted.
   *
   * @param start the page that led to the form
   */
  boolean isPlainlyIn(PageView<Form> view, String start) {
    if (!Origin.parse(view.url()).equals(Origin.parse(start))) {
      return false;
    }
    PageSight top = view.top();
    boolean asksNothing =
        view.kind() == PageKind.OTHER && top.status() < 400 && top.complaints().isEmpty();
    boolean wasSentBack = browser.answer() / 100 == 3 && view.isAt(start);
    return isInside(view)
        || (asksNothing && top.logoutInMenu() && !menuMeansNothing && !top.sparse())
        || (asksNothing
            && !top.has("opener")
            && !top.asks()
            && (wasSentBack || isWelcomedBy(view)));
  }

  /** Whether the page shows the user's name, as none did before, and has nothing to complain of. */
  boolean isWelcomedBy(PageView<Form> view) {
    return view.top().greets() && !nameMeansNothing && view.top().complaints().isEmpty();
  }

  /** Whether the server, or a new message on the page, has said no. */
  boolean isTurnedDown(PageView<Form> view) {
    return isErrorAnswer() || guard.breach().isPresent() || !newComplaints(view).isEmpty();
  }

  /** The same beyond doubt. A page may also put "Welcome, one moment" where its errors go. */
  boolean isToldNo(PageView<Form> view) {
    return isErrorAnswer()
        || guard.breach().isPresent()
        || newComplaints(view).stream()
            .anyMatch(it -> isBack(view) || view.sight().refusals().contains(it));
  }

  /**
   * Whether the form has locked its button since it was sent, as one does that awaits an answer.
   */
  boolean isHeldUp(PageView<Form> view) {
    PageSight sight = view.sight();
    return last().filter(it -> it.isStill(view)).isPresent()
        && sight.disabled().contains("submit")
        && sight.filled().contains("password")
        && browser.answer() == LoginBrowser.NO_ANSWER;
  }

  /** Whether a page with no form is a refusal all the same. An app may show errors of its own. */
  boolean isRefusedBy(PageView<Form> view) {
    boolean isAsBefore = view.top().has("opener") && learn(view).isEmpty() && !isWelcomedBy(view);
    return !view.showsLogout()
        && (isErrorAnswer()
            || isAsBefore
            || (view.top().sparse() && !view.top().refusals().isEmpty()));
  }

  /** Whether the form was loaded anew, as a server does that turns it down. */
  boolean isBack(PageView<Form> view) {
    return !earlierDocuments.contains(view.sight().document());
  }

  private boolean isErrorAnswer() {
    return browser.answer() >= 400 || browser.answer() == LoginBrowser.FAILED;
  }

  private List<String> newComplaints(PageView<Form> view) {
    List<String> before = last().map(it -> it.first().complaints()).orElse(List.of());
    return view.sight().complaints().stream().filter(it -> !before.contains(it)).toList();
  }

  /**
   * Throws if the last form was held back, which leaves the browser on an error page of its own.
   */
  void throwIfUnsent() {
    Optional<UsherException> breach = guard.breach();
    if (breach.isPresent() && browser.answer() == LoginBrowser.FAILED) {
      throw breach.get();
    }
  }

  /** Why the last step did not lead on. */
  UsherException refusal(PageView<Form> view) {
    String what =
        last()
            .map(
                it ->
                    it.typedPassword()
                        ? it.typedCode() ? "password and one-time code" : "password"
                        : it.typedCode() ? "one-time code" : "user name")
            .orElse("login");
    String refused = proof != null && sent.size() == sentBeforeProof ? proof : what;
    List<String> said = newComplaints(view);
    int answer =
        browser.answer() < 400 && view.top().status() >= 500
            ? view.top().status()
            : browser.answer();
    // A request that was held back explains the failure, unless the server itself has answered.
    return guard
        .breach()
        .filter(unused -> answer < 0 || (answer < 400 && view.sight().refusals().isEmpty()))
        .orElseGet(
            () ->
                FormFailures.refused(
                    view,
                    refused + " of " + username,
                    answer,
                    said.stream().anyMatch(view.sight().lockouts()::contains),
                    said.stream().map(guard::quote).toList()));
  }

  Landmarks learn(PageView<Form> view) {
    return Landmarks.learn(view, loggedOutLandmarks);
  }

  boolean isFirst(String deed) {
    return done.add(deed);
  }

  boolean mayOpen() {
    return openings < MAX_OPENINGS;
  }

  boolean hasClicked(PageSight sight, String role) {
    return done.contains(role + " in " + sight.document());
  }

  void clicking(PageSight sight, String role) {
    done.add(role + " in " + sight.document());
    done.add(pressKey(sight, role));
    openings += role.equals("opener") || role.equals("menu") ? 1 : 0;
  }

  /**
   * Whether one of the adapter's captions is for this page. It is pressed once on a page, never on
   * a form that has come back refused, and in the app itself only to give a consent.
   */
  boolean mayPress(PageView<Form> view, Part<Form> part, String role, String start) {
    boolean isForm = view.kind() == PageKind.PASSWORD || view.kind() == PageKind.NAME;
    boolean isApp =
        sentSecret() && (!part.sight().sparse() || (isInside(view) && view.isAt(start)));
    return !part.sight().disabled().contains(role)
        && !done.contains(pressKey(part.sight(), role))
        && !(isForm && sentSecret())
        && !(isApp && view.kind() != PageKind.CONSENT);
  }

  private static String pressKey(PageSight sight, String role) {
    return "%s in %s under %s".formatted(role, sight.document(), sight.heading());
  }

  private Optional<FormEntry> last() {
    return sent.isEmpty() ? Optional.empty() : Optional.of(sent.get(sent.size() - 1));
  }
}
